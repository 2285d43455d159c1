rule count:
    """Count one context in one batch of shards. `winK` and `winKd` share a count."""
    input:
        parts=plan.tokens,
        vocabulary=results.vocabulary(),
        own=lambda w: own_code(plan.own("context", w.counter)),
    output:
        runs=temp(directory(results.runs())),
    log:
        results.log("count/{counter}-{batch}"),
    benchmark:
        results.benchmark("count/{counter}-{batch}")
    wildcard_constraints:
        counter=f"{context_pattern()}|{one_of(own_contexts)}",
        batch="[0-9]+",
    conda:
        ENV
    resources:
        **costs(mb=700 + study.memory_mb, minutes=5),
    params:
        code=lambda w: code_of("spaces.counting.count:write_runs", plan.context(w.counter).file),
        memory_mb=study.memory_mb,
    script:
        "job.py"


rule merge:
    """Sum the batches, and drop the rare contexts."""
    input:
        runs=batch_runs,
        vocabulary=results.vocabulary(),
        own=lambda w: own_code(plan.own("context", w.context)),
    output:
        counts=results.matrix(weighting=COUNTS),
        words=results.words(),
        contexts=results.contexts(),
    log:
        results.log("merge/{context}"),
    benchmark:
        results.benchmark("merge/{context}")
    wildcard_constraints:
        context=f"{context_pattern()}|{one_of(own_contexts)}",
    conda:
        ENV
    threads: costs.threads(most=8)
    resources:
        **costs(mb=700, mb_per_billion=1000, mb_per_million_contexts=260, minutes_per_billion=10),
    params:
        code=lambda w: code_of("spaces.counting.build:write_space", plan.context(w.context).file),
        min_context_count=study.min_context_count,
    script:
        "job.py"


rule import_space:
    """An existing matrix, from .sm, .rows and .cols files."""
    input:
        unpack(lambda w: dissect_files(plan.imported[w.context].path)),
    output:
        counts=results.matrix(weighting=COUNTS),
        words=results.words(),
        contexts=results.contexts(),
    log:
        results.log("import_space/{context}"),
    benchmark:
        results.benchmark("import_space/{context}")
    wildcard_constraints:
        context=one_of(plan.imported),
    conda:
        ENV
    resources:
        # The matrix is held whole.
        mem_mb=lambda w, input, attempt: attempt
        * int(1000 + input.size_mb * (3 if input.cells.endswith(".sm") else 15)),
        runtime=lambda w, attempt: attempt * 65,
    params:
        code=code_of("spaces.dissect:import_space"),
        encoding=lambda w: plan.imported[w.context].encoding,
    script:
        "job.py"


rule weigh:
    """One weighting of one space."""
    input:
        counts=results.matrix(weighting=COUNTS),
        own=lambda w: own_code(plan.own("weighting", w.weighting)),
    output:
        matrix=results.matrix(),
    log:
        results.log("weigh/{context}-{weighting}"),
    benchmark:
        results.benchmark("weigh/{context}-{weighting}")
    wildcard_constraints:
        weighting=one_of(sorted({*built_in_files("weighting"), *plan.weightings} - {COUNTS})),
    conda:
        ENV
    threads: costs.threads(most=4)
    resources:
        **costs(mb=500, mb_per_million_words=200, mb_per_billion=1000, minutes_per_billion=5),
    params:
        code=lambda w: code_of(
            "spaces.weighting:write_weighting",
            find("weighting", w.weighting, plan.own("weighting", w.weighting)).file,
        ),
    script:
        "job.py"


rule spaces:
    """Every context in every weighting."""
    input:
        [results.space(context, plan.weightings) for context in plan.contexts],
