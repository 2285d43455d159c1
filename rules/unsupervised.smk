rule score:
    """One measure, on every pair, in every space."""
    input:
        unpack(lambda w: measure_files([w.measure])),
        pairs=results.pairs(),
    output:
        scores=results.scores(),
    log:
        results.log("score/{measure}"),
    benchmark:
        results.benchmark("score/{measure}")
    wildcard_constraints:
        measure=one_of(plan.measures),
    conda:
        scoring_env
    threads: scoring_threads
    resources:
        **scoring_costs(mb=1400, matrices=2.3, minutes=5, minutes_per_billion=10),
    params:
        code=lambda w: code_of("scoring:score_everywhere", plan.measures[w.measure].file),
        grid=lambda w: plan.measures[w.measure].grid,
        spaces=lambda w: plan.spaces(w.measure),
    script:
        "job.py"


rule evaluate:
    """Average precision of every configuration, and the tuning of hyper-parameters."""
    input:
        rows=results.rows(),
        switched=results.switched(),
        scores=all_scores,
    output:
        grid=results.grid(),
    log:
        results.log("evaluate"),
    benchmark:
        results.benchmark("evaluate")
    conda:
        ENV
    threads: 4
    resources:
        **costs(mb=1500, minutes=10),
    params:
        code=code_of("evaluation.grid:evaluate"),
    script:
        "job.py"


rule winners:
    """The best configurations, with bootstrap intervals and paired tests."""
    input:
        grid=results.grid(),
        rows=results.rows(),
        scores=all_scores,
    output:
        winners=results.data("winners"),
    log:
        results.log("winners"),
    benchmark:
        results.benchmark("winners")
    conda:
        ENV
    threads: 8
    resources:
        **costs(mb=1500, minutes=10),
    params:
        code=code_of("evaluation.winners:write_winners"),
        resamples=study.resamples,
        seed=study.seed,
    script:
        "job.py"


rule unsupervised_tables:
    """Tables 1 to 3, and the comparison of all scorers."""
    input:
        rows=results.rows(),
        grid=results.grid(),
        winners=rules.winners.output.winners,
    output:
        **results.tables("table1", "table2", "table2_ap_at_all", "table3", "datasets", "measures", "best"),
    log:
        results.log("unsupervised_tables"),
    benchmark:
        results.benchmark("unsupervised_tables")
    conda:
        ENV
    resources:
        **costs(mb=1000),
    params:
        code=code_of("evaluation.tables:write_tables"),
    script:
        "job.py"


rule errors:
    """The worst false positives and misses of each dataset's best scorer."""
    input:
        unpack(evidence_files),
        rows=results.rows(),
        grid=results.grid(),
        scores=all_scores,
    output:
        **results.tables("errors"),
    log:
        results.log("errors"),
    benchmark:
        results.benchmark("errors")
    conda:
        ENV
    resources:
        **costs(mb=1000, mb_per_billion=1000),
    params:
        code=code_of("evaluation.mistakes:write_errors"),
    script:
        "job.py"


rule graded:
    """Spearman's rho of every measure on the datasets that have ratings."""
    input:
        rows=results.graded_rows(),
        scores=all_scores,
    output:
        **results.tables("graded"),
        metrics=results.data("graded"),
    log:
        results.log("graded"),
    benchmark:
        results.benchmark("graded")
    conda:
        ENV
    resources:
        **costs(mb=1500, minutes=10),
    params:
        code=code_of("evaluation.graded:write_graded"),
        resamples=study.resamples,
        seed=study.seed,
    script:
        "job.py"


rule unsupervised:
    """Every measure in every space on every dataset."""
    input:
        rules.evaluate.output,
        [*rules.unsupervised_tables.output, *rules.errors.output] if plan.datasets else [],
        rules.graded.output if plan.graded else [],
