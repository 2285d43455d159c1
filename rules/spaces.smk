rule count:
    """Count one batch of shards. `winK` and `winKd` share a count."""
    input:
        call(
            "spaces.counting.count:write_runs",
            plan.to_count,
            vocabulary=out("vocabulary.parquet"),
            memory_mb=Hint(study.memory_mb),
        ),
    output:
        temp(directory(out("scratch/{counter}-{batch}"))),
    log:
        log_of("count/{counter}-{batch}"),
    wildcard_constraints:
        counter="win[0-9]+d|dep|joint",
        batch="[0-9]+",
    conda:
        ENV
    resources:
        **costs(mb=700 + study.memory_mb, minutes=5),
    shell:
        RUN


rule merge:
    """Sum the batches, and drop the rare contexts."""
    input:
        call(
            "spaces.counting.build:write_space",
            plan.to_merge,
            vocabulary=out("vocabulary.parquet"),
            min_count=study.min_context_count,
        ),
    output:
        out("spaces/{context}/freq.npz"),
        out("spaces/{context}/words.parquet"),
        out("spaces/{context}/contexts.parquet"),
    log:
        log_of("merge/{context}"),
    wildcard_constraints:
        context="win[0-9]+d?|dep|joint",
    conda:
        ENV
    threads: costs.threads(most=8)
    resources:
        **costs(mb=700, mb_per_billion=2000, minutes_per_billion=5),
    shell:
        RUN


rule import_space:
    """An existing matrix, from .sm, .rows and .cols files."""
    input:
        call("spaces.dissect:import_space", plan.to_import),
    output:
        out("spaces/{context}/freq.npz"),
        out("spaces/{context}/words.parquet"),
        out("spaces/{context}/contexts.parquet"),
    log:
        log_of("import_space/{context}"),
    wildcard_constraints:
        context=one_of(plan.imported),
    conda:
        ENV
    resources:
        **costs(mb=1000 + plan.import_mb(), minutes=60),
    shell:
        RUN


rule weigh:
    """PPMI, PLMI and the entropies of the contexts."""
    input:
        call("spaces.weighting:write_weightings", freq=out("spaces/{context}/freq.npz")),
    output:
        out("spaces/{context}/ppmi.npz"),
        out("spaces/{context}/plmi.npz"),
        out("spaces/{context}/entropies.npz"),
    log:
        log_of("weigh/{context}"),
    conda:
        ENV
    threads: costs.threads(most=6)
    resources:
        **costs(mb=500, mb_per_billion=2000, minutes_per_billion=5),
    shell:
        RUN


rule spaces:
    """Every context in every weighting."""
    input:
        plan.space_files(*plan.contexts),
