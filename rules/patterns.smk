rule match:
    """Pattern matches in one batch of shards."""
    input:
        parts=plan.tokens,
    output:
        matches=results.matches(),
    log:
        results.log("match/{batch}"),
    benchmark:
        results.benchmark("match/{batch}")
    wildcard_constraints:
        batch="[0-9]+",
    conda:
        ENV
    resources:
        **costs(mb=1500, minutes=5),
    params:
        code=code_of("patterns.extract:write_matches"),
        language=plan.language.words,
        patterns={name: pattern["templates"] for name, pattern in plan.language.patterns.items()},
    script:
        "job.py"


rule pattern_counts:
    """The matches as a matrix: the corpus's, the published ones, or both."""
    input:
        unpack(match_sources),
        vocabulary=results.vocabulary(),
    output:
        terms=results.pattern_terms(),
        matrix=results.pattern_counts(),
    log:
        results.log("pattern_counts/{counts}"),
    benchmark:
        results.benchmark("pattern_counts/{counts}")
    wildcard_constraints:
        counts="corpus|published|both",
    conda:
        ENV
    resources:
        **costs(mb=800, mb_per_billion=3000, minutes_per_billion=3),
    params:
        code=code_of("patterns.tallying:write_counts"),
        language=plan.language.words,
    script:
        "job.py"


rule pattern_factors:
    """The SVD of the matches' PPMI."""
    input:
        terms=results.pattern_terms(),
        matrix=results.pattern_counts(),
    output:
        factors=results.pattern_factors(),
    log:
        results.log("pattern_factors/{counts}"),
    benchmark:
        results.benchmark("pattern_factors/{counts}")
    conda:
        ENV
    resources:
        **costs(mb=1200, mb_per_billion=2500, minutes=5),
    params:
        code=code_of("patterns.tallying:write_factors"),
        rank=largest_rank(),
    script:
        "job.py"


if study.suite:

    rule suite_pairs:
        """The 2018 benchmark's pairs, lemmatised."""
        input:
            **named("files", {name: results.download(file=file) for name, file in SUITE_SETS.items()}),
            wordnet=results.wordnet(edition="wordnet"),
        output:
            rows=results.suite_rows(),
            pairs=results.suite_pairs(),
        log:
            results.log("suite_pairs"),
        benchmark:
            results.benchmark("suite_pairs")
        conda:
            ENV
        resources:
            **costs(mb=800),
        params:
            code=code_of("evaluation.suite.pairs:write_pairs"),
        script:
            "job.py"

    rule suite_score:
        """One measure on the 2018 benchmark."""
        input:
            unpack(lambda w: measure_files([w.measure], w.counts)),
            rows=results.suite_rows(),
            pairs=results.suite_pairs(),
        output:
            scores=results.suite_scores(),
        log:
            results.log("suite_score/{counts}-{measure}"),
        benchmark:
            results.benchmark("suite_score/{counts}-{measure}")
        wildcard_constraints:
            counts="corpus|published",
            measure=one_of(plan.measures),
        conda:
            scoring_env
        threads: lambda w: 8 if w.measure in language_models else costs.threads(most=2)(w)
        resources:
            **scoring_costs(mb=1400, matrices=2.3, minutes=5, minutes_per_billion=10),
        params:
            code=lambda w: code_of("evaluation.suite.scoring:score_suite", plan.measures[w.measure].file),
            grid=lambda w: plan.measures[w.measure].grid,
            spaces=lambda w: plan.spaces(w.measure),
        script:
            "job.py"

    rule suite_table:
        """Every scorer's metrics on the 2018 benchmark."""
        input:
            **named("scores", {counts: suite_scores(counts) for counts in study.suite}),
            rows=results.suite_rows(),
        output:
            **results.tables("suite"),
            metrics=results.data("suite"),
        log:
            results.log("suite_table"),
        benchmark:
            results.benchmark("suite_table")
        conda:
            ENV
        threads: 5
        resources:
            **costs(mb=1500, minutes=5),
        params:
            code=code_of("evaluation.suite.table:write_suite"),
            resamples=study.resamples,
            seed=study.seed,
        script:
            "job.py"


if searchers:

    rule wordnet_search:
        """Hypernyms sought in the whole vocabulary, judged by WordNet."""
        input:
            **measure_files(searchers),
            **index_files,
            grid=results.grid(),
            wordnet=results.wordnet(edition="wordnet"),
        output:
            **results.tables("discovery"),
            by_query=results.data("discovery"),
        log:
            results.log("wordnet_search"),
        benchmark:
            results.benchmark("wordnet_search")
        conda:
            ENV
        threads: costs.threads(most=8, least=2)
        resources:
            **costs(mb=2500, mb_per_million_words=1800, minutes=10),
        params:
            code=code_of("evaluation.wordnet_search:write_wordnet_search"),
            measures=searchers,
            queries=study.discovery.queries,
            seed=study.seed,
        script:
            "job.py"


rule patterns:
    """Pattern matches, the scorers that use them, and their evaluations."""
    input:
        results.pattern_counts(counts="corpus") if plan.language.patterns else [],
        rules.unsupervised.input,
        rules.wordnet_search.output if searchers else [],
        rules.suite_table.output if study.suite else [],
