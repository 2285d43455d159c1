rule chosen_vectors:
    """The vectors of the datasets' words."""
    input:
        pairs=results.pairs(),
        source=lambda w: vector_source(w.vectors) or [],
        vocabulary=lambda w: results.need("vocabulary") if w.vectors.startswith("svd_") else [],
    output:
        chosen=results.chosen_vectors(),
    log:
        results.log("chosen_vectors/{vectors}"),
    benchmark:
        results.benchmark("chosen_vectors/{vectors}")
    conda:
        lambda w: MODELS_ENV if plan.vectors[w.vectors].encoder else ENV
    resources:
        **costs(mb=2500, minutes=15),
        gpu=lambda w: int(plan.vectors[w.vectors].gpu),
    params:
        code=code_of("spaces.vectors.chosen:choose_vectors"),
        member=vector_member,
        encoder=lambda w: plan.vectors[w.vectors].encoder,
        gpu=lambda w: plan.vectors[w.vectors].gpu,
    script:
        "job.py"


rule splits:
    """The random and lexical splits, the folds, and the switched pairs."""
    input:
        pairs=results.rows(),
        switched=results.switched(),
    output:
        splits=results.splits(),
    log:
        results.log("splits"),
    benchmark:
        results.benchmark("splits")
    conda:
        ENV
    resources:
        **costs(mb=1000),
    params:
        code=code_of("evaluation.supervised.splits:write_splits"),
        folds=supervised.folds,
        seed=study.seed,
    script:
        "job.py"


rule classifiers:
    """One dataset's classifiers, on one set of vectors or on the measures' scores."""
    input:
        unpack(classifier_features),
        splits=results.splits(),
    output:
        metrics=results.classifiers(),
    log:
        results.log("classifiers/{dataset}-{source}"),
    benchmark:
        results.benchmark("classifiers/{dataset}-{source}")
    conda:
        ENV
    resources:
        **costs(mb=1500, minutes=20),
    params:
        code=code_of("evaluation.supervised.classifiers:train_classifiers"),
        methods=supervised.methods,
        penalties=supervised.penalties,
        strengths=supervised.strengths,
        seed=study.seed,
    script:
        "job.py"


rule supervised_tables:
    """Tables 4 and 5, the lexical split and the matrix across datasets."""
    input:
        scores=all_scores,
        runs=results.classifiers.each(
            dataset=plan.datasets, source=[*plan.vectors, MEASURES] if space_measures else plan.vectors
        ),
        grid=results.grid(),
        splits=results.splits(),
    output:
        **results.tables("table4", "table5", "memorisation", "cross"),
        metrics=results.data("supervised"),
    log:
        results.log("supervised_tables"),
    benchmark:
        results.benchmark("supervised_tables")
    conda:
        ENV
    resources:
        **costs(mb=1500, mb_per_billion=1000),
    params:
        code=code_of("evaluation.supervised.tables:write_tables"),
    script:
        "job.py"


rule supervised_figures:
    """The memorisation gap and the matrix across datasets."""
    input:
        **results.tables("memorisation", "table5", "cross"),
    output:
        **reported_figures("supervised", "Supervised", "memorisation", "cross_dataset"),
    log:
        results.log("supervised_figures"),
    benchmark:
        results.benchmark("supervised_figures")
    conda:
        ENV
    resources:
        **costs(mb=800),
    params:
        code=code_of("answers.report.supervised_figures:draw"),
    script:
        "job.py"


rule supervised:
    """The supervised baselines, and the tests of what they learn."""
    input:
        [*rules.supervised_tables.output, *rules.supervised_figures.output] if trains else [],
