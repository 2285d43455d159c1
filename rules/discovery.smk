rule examples:
    """The known hypernyms that the search learns from."""
    input:
        **example_files(),
    output:
        table=results.examples(),
    log:
        results.log("examples"),
    benchmark:
        results.benchmark("examples")
    conda:
        ENV
    resources:
        **costs(mb=2000),
    params:
        code=code_of("discovery.lists:write_examples"),
        reading=lambda w: [entry.reading() for entry in study.discovery.examples],
        encoder=bool(study.discovery.encoder),
    script:
        "job.py"


rule listed_terms:
    """The user's terms, which are counted however rare they are."""
    input:
        examples=results.examples(),
        files=[*study.discovery.terms, *(each.terms for each in study.discovery.benchmarks)],
    output:
        table=results.listed_terms(),
    log:
        results.log("listed_terms"),
    benchmark:
        results.benchmark("listed_terms")
    conda:
        ENV
    resources:
        **costs(mb=1000),
    params:
        code=code_of("discovery.lists:write_listed"),
    script:
        "job.py"


rule terms:
    """The corpus's terms, with their counts, abbreviations and vectors."""
    input:
        **vocabulary,
        parts=plan.tokens,
        matches=all_matches,
        listed=[results.listed_terms(), *results.classes.each(classes=own_classes)],
    output:
        terms=results.terms(),
        vectors=results.term_vectors(),
    log:
        results.log("terms"),
    benchmark:
        results.benchmark("terms")
    conda:
        ENV
    threads: costs.threads(most=4, least=2)
    resources:
        **costs(mb=5000, mb_per_billion=6000, minutes=5, minutes_per_billion=40, most_mb=8000),
    params:
        code=code_of("discovery.extraction:write_terms"),
        language=plan.language.words,
    script:
        "job.py"


rule term_index:
    """The matches of each term, as matrices, and the best sentence for each."""
    input:
        **vocabulary,
        terms=results.terms(),
        vectors=results.term_vectors(),
        matches=all_matches,
    output:
        matrices=results.term_index(),
        evidence=results.term_evidence(),
    log:
        results.log("term_index"),
    benchmark:
        results.benchmark("term_index")
    conda:
        ENV
    resources:
        **costs(mb=2500, mb_per_billion=6000, minutes=5, minutes_per_billion=10),
    params:
        code=code_of("discovery.indexing:write_index"),
        patterns=plan.language.patterns,
    script:
        "job.py"


if study.discovery.encoder:

    rule encodings:
        """The commonest terms, as the sentence encoder sees them."""
        input:
            **index_files,
            listed=results.listed_terms(),
            folder=lambda w: plan.model_folder(study.discovery.encoder) or [],
        output:
            encodings=results.encodings(),
        log:
            results.log("encodings"),
        benchmark:
            results.benchmark("encodings")
        conda:
            MODELS_ENV
        threads: 8
        resources:
            **costs(mb=4000, minutes=30),
        params:
            code=code_of("discovery.encoder:write_encodings"),
            encoder=study.discovery.encoder,
        script:
            "job.py"


rule found_hypernyms:
    """The likeliest hypernyms of each main term, and a draft taxonomy."""
    input:
        **search_files,
    output:
        **results.tables("hypernyms", "taxonomy"),
        answers=results.data("hypernyms"),
    log:
        results.log("found_hypernyms"),
    benchmark:
        results.benchmark("found_hypernyms")
    conda:
        MODELS_ENV if study.discovery.encoder else ENV
    threads: 2
    resources:
        **costs(mb=2500, mb_per_billion=2000),
    params:
        code=code_of("discovery.overview:write_overview"),
    script:
        "job.py"


if study.discovery.benchmarks:

    rule hypernym_discovery:
        """The search on benchmarks in the format of SemEval 2018 task 9."""
        input:
            **search_files,
            **benchmark_files(),
        output:
            **results.tables("hypernym_discovery"),
            metrics=results.data("hypernym_discovery"),
        log:
            results.log("hypernym_discovery"),
        benchmark:
            results.benchmark("hypernym_discovery")
        conda:
            MODELS_ENV if study.discovery.encoder else ENV
        threads: 2
        resources:
            **costs(mb=3500, mb_per_billion=2000, minutes=10),
        params:
            code=code_of("evaluation.semeval:write_benchmarks"),
        script:
            "job.py"


rule discovery:
    """All that `kindof terms`, `hypernyms`, `hyponyms` and `taxonomy` need."""
    input:
        [*search_files.values(), *rules.found_hypernyms.output] if plan.language.patterns else [],
        rules.hypernym_discovery.output if study.discovery.benchmarks else [],
