rule wordnet_classes:
    """Five nested levels of classes, and the supersenses."""
    input:
        call("acquisition.classes:write_wordnet_classes", wordnet=out("wordnet/wordnet.parquet")),
    output:
        acquiring.wordnet_tables(),
        plan.tables("class_tree"),
    log:
        log_of("wordnet_classes"),
    conda:
        ENV
    resources:
        **costs(mb=800),
    shell:
        RUN


rule own_classes:
    """A user's table of nouns and classes."""
    input:
        call("acquisition.classes:write_own_classes", acquiring.to_read_classes),
    output:
        acquiring.file("classes/{classes}.parquet"),
    log:
        log_of("own_classes/{classes}"),
    wildcard_constraints:
        classes=one_of(acquiring.own),
    conda:
        ENV
    resources:
        **costs(mb=800),
    shell:
        RUN


rule instances:
    """Tokens of nouns, with the words around them."""
    input:
        call(
            "acquisition.concordance:write_instances",
            parts=plan.token_folders(),
            vocabulary=out("vocabulary.parquet"),
            class_tables=acquiring.lexicons(),
            min_feature_count=acquiring.settings.min_feature_count,
        ),
    output:
        acquiring.file("instances.npz"),
        acquiring.file("nouns.parquet"),
        acquiring.file("collocations.parquet"),
    log:
        log_of("instances"),
    conda:
        ENV
    threads: costs.threads(most=8)
    resources:
        **costs(mb=2000, mb_per_billion=4000, minutes_per_billion=10),
    shell:
        RUN


rule paper_models:
    """The paper's seven models, on one partition."""
    input:
        call(
            "acquisition.experiment:run_models",
            acquiring.to_run,
            instances=acquiring.file("instances.npz"),
            classes=acquiring.file("classes/{classes}.parquet"),
        ),
    output:
        acquiring.file("runs/{classes}/{seed}.parquet"),
    log:
        log_of("paper_models/{classes}-{seed}"),
    wildcard_constraints:
        seed="[0-9]+",
    conda:
        ENV
    resources:
        **costs(mb=1500, mb_per_billion=1000, minutes=10),
    shell:
        RUN


rule profiles:
    """All that the pipeline knows of each noun."""
    input:
        call(
            "acquisition.profiles:write_profiles",
            results=Hint(str(study.results)),
            class_tables=acquiring.lexicons(),
            after=acquiring.profile_sources(),
        ),
    output:
        acquiring.file("profiles.npz"),
        acquiring.file("profile_features.parquet"),
    log:
        log_of("profiles"),
    conda:
        ENV
    resources:
        **costs(mb=2000, mb_per_billion=4000, minutes=5, minutes_per_billion=5),
    shell:
        RUN


rule combined_model:
    """The `combined` model, on the same partitions."""
    input:
        call(
            "acquisition.training:run_combined",
            instances=acquiring.file("instances.npz"),
            classes=acquiring.file("classes/{classes}.parquet"),
            seeds=acquiring.seeds,
            after=acquiring.file("profiles.npz"),
            **acquiring.protocol,
        ),
    output:
        acquiring.file("runs/{classes}/combined.parquet"),
    log:
        log_of("combined_model/{classes}"),
    conda:
        ENV
    resources:
        **costs(mb=2000, mb_per_billion=2000, minutes=10),
    shell:
        RUN


rule saved_model:
    """The `combined` model, trained on every listed noun."""
    input:
        call(
            "acquisition.training:write_model",
            instances=acquiring.file("instances.npz"),
            classes=acquiring.file("classes/{classes}.parquet"),
            after=acquiring.file("profiles.npz"),
        ),
    output:
        acquiring.file("models/{classes}/weights.npz"),
        acquiring.file("models/{classes}/features.parquet"),
    log:
        log_of("saved_model/{classes}"),
    conda:
        ENV
    resources:
        **costs(mb=2000, mb_per_billion=2000, minutes=10),
    shell:
        RUN


rule proposals:
    """The corpus's nouns that the lexicon lacks, with their likeliest classes."""
    input:
        call("acquisition.proposals:write_proposals", model=acquiring.file("models/{classes}/weights.npz")),
    output:
        acquiring.file("proposals/{classes}.parquet"),
        acquiring.file("proposals/{classes}.csv"),
    log:
        log_of("proposals/{classes}"),
    conda:
        ENV
    resources:
        **costs(mb=2000, mb_per_billion=2000, minutes=10),
    shell:
        RUN


rule added_nouns:
    """A test on the nouns that WordNet 2021 added."""
    input:
        call(
            "acquisition.proposals:judge_added_nouns",
            model=acquiring.file("models/supersenses/weights.npz"),
            later_wordnet=out("wordnet/wordnet2021.parquet"),
        ),
    output:
        plan.tables("added_nouns"),
    log:
        log_of("added_nouns"),
    conda:
        ENV
    resources:
        **costs(mb=1500),
    shell:
        RUN


rule acquisition_tables:
    """Type errors, curves, chosen features and confusions."""
    input:
        call(
            "acquisition.tables:write_tables",
            runs=acquiring.each("runs/{classes}/{seed}.parquet"),
            combined=acquiring.each("runs/{classes}/combined.parquet"),
            resamples=study.resamples,
            seed=study.seed,
        ),
    output:
        out("tables/acquisition.parquet"),
        plan.tables("type_error", "morphology", "confusions", "error_by_window", "error_by_round"),
    log:
        log_of("acquisition_tables"),
    conda:
        ENV
    resources:
        **costs(mb=1000),
    shell:
        RUN


rule acquisition_figures:
    """Errors by level, window and round, and the class tree."""
    input:
        call("answers.report.acquisition_figures:draw", tables=reporting.csv(*reporting.acquisition_figures)),
    output:
        [
            report(str(path), "captions/acquisition.rst", "Acquisition")
            for path in plan.figures(*reporting.acquisition_figures)
        ],
    log:
        log_of("acquisition_figures"),
    conda:
        ENV
    resources:
        **costs(mb=800),
    shell:
        RUN


rule acquisition:
    """Classes for unknown nouns."""
    input:
        [*rules.acquisition_tables.output, *rules.acquisition_figures.output] if acquiring.classes else [],
        acquiring.each("proposals/{classes}.csv"),
        rules.added_nouns.output if acquiring.tests_added_nouns else [],
