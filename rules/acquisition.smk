rule wordnet_classes:
    """Five nested levels of classes, and the supersenses."""
    input:
        wordnet=results.wordnet(edition="wordnet"),
    output:
        **named("classes", {name: results.classes(classes=name) for name in WORDNET_CLASSES}),
        **results.tables("class_tree"),
    log:
        results.log("wordnet_classes"),
    benchmark:
        results.benchmark("wordnet_classes")
    conda:
        ENV
    resources:
        **costs(mb=800),
    params:
        code=code_of("acquisition.classes:write_wordnet_classes"),
    script:
        "job.py"


rule own_classes:
    """A user's table of nouns and classes."""
    input:
        file=lambda w: plan.classes[w.classes].path,
    output:
        table=results.classes(),
    log:
        results.log("own_classes/{classes}"),
    benchmark:
        results.benchmark("own_classes/{classes}")
    wildcard_constraints:
        classes=one_of(own_classes),
    conda:
        ENV
    resources:
        **costs(mb=800),
    params:
        code=code_of("acquisition.classes:write_own_classes"),
        reading=lambda w: plan.classes[w.classes].reading(),
    script:
        "job.py"


rule instances:
    """Tokens of nouns, with the words around them."""
    input:
        **vocabulary,
        parts=plan.tokens,
        class_tables=lexicons,
    output:
        **results.instance_files(),
    log:
        results.log("instances"),
    benchmark:
        results.benchmark("instances")
    conda:
        ENV
    threads: costs.threads(most=8)
    resources:
        **costs(mb=2000, mb_per_billion=5000, minutes_per_billion=15),
    params:
        code=code_of("acquisition.concordance:write_instances"),
        name_words=plan.language.listed("titles", "company_endings"),
        min_feature_count=acquisition.min_feature_count,
    script:
        "job.py"


rule paper_models:
    """The paper's seven models, on one partition."""
    input:
        **named("instances", results.instance_files()),
        **named("own", {"suffixes": acquisition.suffixes or [], "prefixes": acquisition.prefixes or []}),
        class_table=results.classes(),
    output:
        predictions=results.predictions(),
    log:
        results.log("paper_models/{classes}-{seed}"),
    benchmark:
        results.benchmark("paper_models/{classes}-{seed}")
    wildcard_constraints:
        seed="[0-9]+",
    conda:
        ENV
    resources:
        **costs(mb=1500, mb_per_billion=1500, minutes=10),
    params:
        code=code_of("acquisition.experiment:run_models"),
        seed=lambda w: int(w.seed),
        curves=curves,
        affixes=plan.language.listed("suffixes", "prefixes"),
        window=acquisition.window,
        rounds=acquisition.rounds,
        min_feature_count=acquisition.min_feature_count,
        test_types=acquisition.test_types,
        max_instances=acquisition.max_instances,
    script:
        "job.py"


rule profiles:
    """All that the pipeline knows of each noun."""
    input:
        **named("instances", results.instance_files()),
        **named("needs", {need: results.need(need) for need in ("vocabulary", "dep", "counts", "neighbours")}),
        **named("vectors", {context: results.vectors(context=context) for context in ("dep", "win5")}),
        class_tables=lexicons,
    output:
        **results.profile_files(),
    log:
        results.log("profiles"),
    benchmark:
        results.benchmark("profiles")
    conda:
        ENV
    resources:
        **costs(mb=2300, mb_per_million_words=2400, mb_per_billion=2500, minutes=5, minutes_per_billion=5),
    params:
        code=code_of("acquisition.profiles:write_profiles"),
        derivations=plan.language.words.get("derivations", []),
    script:
        "job.py"


rule combined_model:
    """The `combined` model, on the same partitions."""
    input:
        **named("instances", results.instance_files()),
        **named("profiles", results.profile_files()),
        class_table=results.classes(),
    output:
        predictions=results.predictions(seed="combined"),
    log:
        results.log("combined_model/{classes}"),
    benchmark:
        results.benchmark("combined_model/{classes}")
    conda:
        ENV
    resources:
        **costs(mb=2000, mb_per_billion=2000, minutes=10),
    params:
        code=code_of("acquisition.training:run_combined"),
        seeds=seeds,
        test_types=acquisition.test_types,
        max_instances=acquisition.max_instances,
    script:
        "job.py"


rule saved_model:
    """The `combined` model, trained on every listed noun."""
    input:
        **named("instances", results.instance_files()),
        **named("profiles", results.profile_files()),
        class_table=results.classes(),
    output:
        weights=results.weights(),
        features=results.features(),
    log:
        results.log("saved_model/{classes}"),
    benchmark:
        results.benchmark("saved_model/{classes}")
    conda:
        ENV
    resources:
        **costs(mb=2000, mb_per_billion=2000, minutes=10),
    params:
        code=code_of("acquisition.training:write_model"),
    script:
        "job.py"


rule proposals:
    """The corpus's nouns that the lexicon lacks, with their likeliest classes."""
    input:
        unpack(lambda w: index_files if w.classes in own_classes else {}),
        **named("model", results.model()),
        **named("profiles", results.profile_files()),
    output:
        table=results.proposals(suffix="parquet"),
        csv=results.proposals(suffix="csv"),
    log:
        results.log("proposals/{classes}"),
    benchmark:
        results.benchmark("proposals/{classes}")
    wildcard_constraints:
        classes=one_of(plan.classes),
    conda:
        ENV
    resources:
        **costs(mb=2000, mb_per_billion=2000, minutes=10),
    params:
        code=code_of("acquisition.proposals:write_proposals"),
    script:
        "job.py"


if tests_added_nouns:

    rule added_nouns:
        """A test on the nouns that WordNet 2021 added."""
        input:
            **named("model", results.model("supersenses")),
            **named("profiles", results.profile_files()),
            later_wordnet=results.wordnet(edition="wordnet2021"),
        output:
            **results.tables("added_nouns"),
        log:
            results.log("added_nouns"),
        benchmark:
            results.benchmark("added_nouns")
        conda:
            ENV
        resources:
            **costs(mb=1500),
        params:
            code=code_of("acquisition.proposals:judge_added_nouns"),
        script:
            "job.py"


if plan.classes:

    rule acquisition_tables:
        """Type errors, curves, chosen features and confusions."""
        input:
            runs=results.predictions.each(classes=plan.classes, seed=seeds),
            combined=results.predictions.each(classes=plan.classes, seed=["combined"]),
        output:
            **results.tables("type_error", "morphology", "confusions", "error_by_window", "error_by_round"),
            type_errors=results.data("acquisition"),
        log:
            results.log("acquisition_tables"),
        benchmark:
            results.benchmark("acquisition_tables")
        conda:
            ENV
        resources:
            **costs(mb=1000),
        params:
            code=code_of("acquisition.tables:write_tables"),
            resamples=study.resamples,
            seed=study.seed,
        script:
            "job.py"

    rule acquisition_figures:
        """Errors by level, window and round, and the class tree."""
        input:
            **results.tables(*acquisition_figures),
        output:
            **reported_figures("acquisition", "Acquisition", *acquisition_figures),
        log:
            results.log("acquisition_figures"),
        benchmark:
            results.benchmark("acquisition_figures")
        conda:
            ENV
        resources:
            **costs(mb=800),
        params:
            code=code_of("answers.report.acquisition_figures:draw"),
        script:
            "job.py"


rule acquisition:
    """Classes for unknown nouns."""
    input:
        [*rules.acquisition_tables.output, *rules.acquisition_figures.output] if plan.classes else [],
        results.proposals.each(classes=plan.classes, suffix=["csv"]),
        rules.added_nouns.output if tests_added_nouns else [],
        index_files.values() if plan.classes else [],
