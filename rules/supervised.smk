rule chosen_vectors:
    """The vectors of the datasets' words."""
    input:
        call("spaces.vectors.chosen:choose_vectors", learning.to_choose, pairs=out("pairs/distinct.parquet")),
    output:
        out("supervised/vectors/{vectors}.npz"),
    log:
        log_of("chosen_vectors/{vectors}"),
    conda:
        ENV
    resources:
        **costs(mb=1500, minutes=15),
    shell:
        RUN


rule splits:
    """The random and lexical splits, the folds, and the switched pairs."""
    input:
        call(
            "evaluation.supervised.splits:write_splits",
            datasets=out("pairs/rows.parquet"),
            folds=study.supervised.folds,
            seed=study.seed,
        ),
    output:
        out("supervised/splits.parquet"),
    log:
        log_of("splits"),
    conda:
        ENV
    resources:
        **costs(mb=1000),
    shell:
        RUN


rule classifiers:
    """One dataset's classifiers, on one set of vectors or on the measures' scores."""
    input:
        call(
            "evaluation.supervised.classifiers:train_classifiers",
            learning.to_train,
            splits=out("supervised/splits.parquet"),
            seed=study.seed,
        ),
    output:
        out("supervised/runs/{dataset}/{source}.parquet"),
    log:
        log_of("classifiers/{dataset}-{source}"),
    conda:
        ENV
    resources:
        **costs(mb=1500, minutes=20),
    shell:
        RUN


rule supervised_tables:
    """Tables 4 and 5, the lexical split and the matrix across datasets."""
    input:
        call(
            "evaluation.supervised.tables:write_tables",
            learning.to_tabulate,
            grid=out("tables/average_precision.parquet"),
            splits=out("supervised/splits.parquet"),
        ),
    output:
        out("tables/supervised.parquet"),
        plan.tables("table4", "table5", "memorisation", "cross"),
    log:
        log_of("supervised_tables"),
    conda:
        ENV
    resources:
        **costs(mb=1500, mb_per_billion=1000),
    shell:
        RUN


rule supervised_figures:
    """The memorisation gap and the matrix across datasets."""
    input:
        call("answers.report.supervised_figures:draw", tables=reporting.csv("memorisation", "table5", "cross")),
    output:
        [
            report(str(path), "captions/supervised.rst", "Supervised")
            for path in plan.figures("memorisation", "cross_dataset")
        ],
    log:
        log_of("supervised_figures"),
    conda:
        ENV
    resources:
        **costs(mb=800),
    shell:
        RUN


rule supervised:
    """The supervised baselines, and the tests of what they learn."""
    input:
        rules.supervised_tables.output,
        rules.supervised_figures.output,
