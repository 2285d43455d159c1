rule match:
    """Pattern matches in one batch of shards."""
    input:
        call("patterns.extract:write_matches", plan.to_match),
    output:
        out("patterns/matches/{batch}.parquet"),
    log:
        log_of("match/{batch}"),
    wildcard_constraints:
        batch="[0-9]+",
    conda:
        ENV
    resources:
        **costs(mb=1500, minutes=5),
    shell:
        RUN


rule pattern_counts:
    """The matches as a matrix: the corpus's, the published ones, or both."""
    input:
        call("patterns.tallying:write_counts", plan.to_tally, vocabulary=out("vocabulary.parquet")),
    output:
        out("patterns/{counts}/terms.parquet"),
        out("patterns/{counts}/counts.npz"),
    log:
        log_of("pattern_counts/{counts}"),
    wildcard_constraints:
        counts="corpus|published|both",
    conda:
        ENV
    resources:
        **costs(mb=800, mb_per_billion=3000, minutes_per_billion=3),
    shell:
        RUN


rule pattern_factors:
    """The SVD of the matches' PPMI."""
    input:
        call(
            "patterns.tallying:write_factors",
            counts=out("patterns/{counts}/counts.npz"),
            rank=scoring.largest_rank,
        ),
    output:
        out("patterns/{counts}/factors.npz"),
    log:
        log_of("pattern_factors/{counts}"),
    conda:
        ENV
    resources:
        **costs(mb=1000, mb_per_billion=1500, minutes=5),
    shell:
        RUN


rule suite_pairs:
    """The 2018 benchmark's pairs, lemmatised."""
    input:
        call("evaluation.suite.pairs:write_pairs", files=scoring.suite_sets(), wordnet=out("wordnet/wordnet.parquet")),
    output:
        out("suite/rows.parquet"),
        out("suite/pairs.parquet"),
    log:
        log_of("suite_pairs"),
    conda:
        ENV
    resources:
        **costs(mb=800),
    shell:
        RUN


rule suite_score:
    """One measure on the 2018 benchmark."""
    input:
        call(
            "evaluation.suite.scoring:score_suite",
            scoring.to_score,
            rows=out("suite/rows.parquet"),
            pairs=out("suite/pairs.parquet"),
        ),
    output:
        out("suite/{counts}/{measure}.parquet"),
    log:
        log_of("suite_score/{counts}-{measure}"),
    wildcard_constraints:
        counts="corpus|published",
        measure=one_of(scoring.measures),
    conda:
        ENV
    threads: costs.threads(most=2)
    resources:
        **costs(mb=1500, mb_per_billion=3000, minutes=5, minutes_per_billion=10),
    shell:
        RUN


rule suite_table:
    """Every scorer's figures on the 2018 benchmark."""
    input:
        call(
            "evaluation.suite.table:write_suite",
            rows=out("suite/rows.parquet"),
            scores=scoring.suite_files(),
            resamples=study.resamples,
            seed=study.seed,
        ),
    output:
        out("tables/suite.parquet"),
        plan.tables("suite"),
    log:
        log_of("suite_table"),
    conda:
        ENV
    threads: 5
    resources:
        **costs(mb=1500, minutes=5),
    shell:
        RUN


rule discovery:
    """Hypernyms sought in the whole vocabulary, judged by WordNet."""
    input:
        call(
            "evaluation.discovery:evaluate_discovery",
            scoring.to_discover,
            wordnet=out("wordnet/wordnet.parquet"),
            queries=study.discovery.queries,
            seed=study.seed,
        ),
    output:
        out("tables/discovery.parquet"),
        plan.tables("discovery"),
    log:
        log_of("discovery"),
    conda:
        ENV
    threads: costs.threads(most=8, least=2)
    resources:
        **costs(mb=2500, mb_per_billion=3000, minutes=5, minutes_per_billion=10),
    shell:
        RUN


rule patterns:
    """Pattern matches, the scorers that use them, and their evaluations."""
    input:
        out("patterns/corpus/counts.npz"),
        rules.unsupervised.input,
        rules.discovery.output if scoring.discoverers else [],
        rules.suite_table.output if study.suite else [],
