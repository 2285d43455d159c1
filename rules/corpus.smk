rule split_parsed:
    """Cut one large parsed file into blocks that several jobs can share."""
    input:
        call("corpus.parsed:split", plan.to_split),
    output:
        temp(out("scratch/{part}.parquet")),
    log:
        log_of("split_parsed/{part}"),
    wildcard_constraints:
        part=plan.part_names(raw=False),
    conda:
        ENV
    resources:
        **costs(minutes_per_billion=20),
    shell:
        RUN


rule read_parsed:
    """CoNLL-U or WaCky to token shards."""
    input:
        call("corpus.parsed:tokenise", plan.to_tokenise),
    output:
        directory(out("tokens/{part}")),
    log:
        log_of("read_parsed/{part}"),
    wildcard_constraints:
        part=plan.part_names(raw=False),
    conda:
        ENV
    resources:
        **costs(mb=1200, minutes=5),
    shell:
        RUN


rule split_text:
    """Cut one large file of raw text into blocks that several jobs can share."""
    input:
        call("corpus.raw:split", plan.to_split),
    output:
        temp(out("scratch/{part}.parquet")),
    log:
        log_of("split_text/{part}"),
    wildcard_constraints:
        part=plan.part_names(raw=True),
    conda:
        ENV
    resources:
        **costs(mb=1000, minutes_per_billion=10),
    shell:
        RUN


rule parse_text:
    """Raw text to token shards, with Stanza or spaCy."""
    input:
        call("corpus.raw:tokenise", plan.to_tokenise),
    output:
        directory(out("tokens/{part}")),
    log:
        log_of("parse_text/{part}"),
    wildcard_constraints:
        part=plan.part_names(raw=True),
    conda:
        STANZA_ENV if plan.uses_stanza else ENV
    resources:
        **costs(mb=3000, minutes=90),
        gpu=plan.gpus,
    shell:
        RUN


rule vocabulary:
    """The nouns, verbs and adjectives seen often enough."""
    input:
        call("corpus.vocabulary:write_vocabulary", parts=plan.token_folders(), min_count=study.min_count),
    output:
        out("vocabulary.parquet"),
    log:
        log_of("vocabulary"),
    conda:
        ENV
    resources:
        **costs(mb=1000, mb_per_billion=1000, minutes_per_billion=2),
    shell:
        RUN
