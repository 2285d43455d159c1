rule score:
    """One measure, on every pair, in every space."""
    input:
        call("scoring:score_everywhere", scoring.to_score, pairs=out("pairs/distinct.parquet")),
    output:
        out("scores/{measure}.parquet"),
    log:
        log_of("score/{measure}"),
    wildcard_constraints:
        measure=one_of(scoring.measures),
    conda:
        ENV
    threads: scoring.threads
    resources:
        **costs(mb=2000, mb_per_billion=3000, minutes=5, minutes_per_billion=10),
    shell:
        RUN


rule evaluate:
    """Average precision of every configuration, and the tuning of hyper-parameters."""
    input:
        call("evaluation.grid:evaluate", datasets=out("pairs/rows.parquet"), scores=scoring.files()),
    output:
        out("tables/average_precision.parquet"),
    log:
        log_of("evaluate"),
    conda:
        ENV
    threads: 4
    resources:
        **costs(mb=1500, minutes=10),
    shell:
        RUN


rule winners:
    """The best configurations, with bootstrap intervals and paired tests."""
    input:
        call(
            "evaluation.winners:write_winners",
            grid=out("tables/average_precision.parquet"),
            datasets=out("pairs/rows.parquet"),
            scores=scoring.files(),
            resamples=study.resamples,
            seed=study.seed,
        ),
    output:
        out("tables/winners.parquet"),
    log:
        log_of("winners"),
    conda:
        ENV
    threads: 8
    resources:
        **costs(mb=1500, minutes=10),
    shell:
        RUN


rule unsupervised_tables:
    """Tables 1 to 3, and the comparison of all scorers."""
    input:
        call(
            "evaluation.tables:write_tables",
            datasets=out("pairs/rows.parquet"),
            grid=out("tables/average_precision.parquet"),
            winners=out("tables/winners.parquet"),
        ),
    output:
        plan.tables("table1", "table2", "table2_ap_at_all", "table3", "datasets", "measures", "best"),
    log:
        log_of("unsupervised_tables"),
    conda:
        ENV
    resources:
        **costs(mb=1000),
    shell:
        RUN


rule unsupervised:
    """Every measure in every space on every dataset."""
    input:
        rules.evaluate.output,
        rules.unsupervised_tables.output,
