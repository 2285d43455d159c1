rule split_parsed:
    """Cut one large parsed file into blocks that several jobs can share."""
    input:
        files=whole_files,
    output:
        blocks=temp(results.blocks()),
    log:
        results.log("split_parsed/{part}"),
    benchmark:
        results.benchmark("split_parsed/{part}")
    wildcard_constraints:
        part=PARSED_PART,
    conda:
        ENV
    resources:
        **costs(minutes_per_billion=20),
    params:
        code=code_of("corpus.parsed:split"),
        format=of_source("format"),
        encoding=of_source("encoding"),
        block_bytes=lambda w: plan.part(w).block_bytes,
    script:
        "job.py"


rule read_parsed:
    """CoNLL-U or WaCky to token shards."""
    input:
        files=files_or_share,
    output:
        tokens=directory(results.tokens()),
    log:
        results.log("read_parsed/{part}"),
    benchmark:
        results.benchmark("read_parsed/{part}")
    wildcard_constraints:
        part=PARSED_PART,
    conda:
        ENV
    resources:
        **costs(mb=1200, minutes=5),
    params:
        code=code_of("corpus.parsed:tokenise"),
        share=lambda w: plan.part(w).share,
        corpus_share=study.corpus_share,
        format=of_source("format"),
        encoding=of_source("encoding"),
        block_bytes=lambda w: plan.part(w).block_bytes,
    script:
        "job.py"


rule split_text:
    """Cut one large file of raw text into blocks that several jobs can share."""
    input:
        files=whole_files,
    output:
        blocks=temp(results.blocks()),
    log:
        results.log("split_text/{part}"),
    benchmark:
        results.benchmark("split_text/{part}")
    wildcard_constraints:
        part=TEXT_PART,
    conda:
        ENV
    resources:
        **costs(mb=1000, minutes_per_billion=60),
    params:
        code=code_of("corpus.raw:split"),
        encoding=of_source("encoding"),
        text_column=of_source("text_column"),
        lines=of_source("lines"),
        block_bytes=lambda w: plan.part(w).block_bytes,
    script:
        "job.py"


rule parse_text:
    """Raw text to token shards, with Stanza or spaCy."""
    input:
        files=files_or_share,
        model=lambda w: plan.model(plan.part(w).source) or [],
    output:
        tokens=directory(results.tokens()),
    log:
        results.log("parse_text/{part}"),
    benchmark:
        results.benchmark("parse_text/{part}")
    wildcard_constraints:
        part=TEXT_PART,
    conda:
        lambda w: STANZA_ENV if plan.part(w).source.parser == "stanza" else ENV
    resources:
        **costs(mb=3000, minutes=lambda w: 10 + 3 * parsing_seconds(plan.part(w)) / 60),
        gpu=lambda w: int(plan.part(w).source.gpu),
    params:
        code=parsing_code,
        installed=installed_model,
        share=lambda w: plan.part(w).share,
        corpus_share=study.corpus_share,
        encoding=of_source("encoding"),
        text_column=of_source("text_column"),
        lines=of_source("lines"),
        parser=of_source("parser"),
        language=of_source("language"),
        gpu=of_source("gpu"),
        share_parse=of_source("share_parse"),
        block_bytes=lambda w: plan.part(w).block_bytes,
    script:
        "job.py"


rule vocabulary:
    """The nouns, verbs and adjectives seen often enough, and how they are spelled."""
    input:
        parts=plan.tokens,
    output:
        vocabulary=results.vocabulary(),
        spellings=results.spellings(),
    log:
        results.log("vocabulary"),
    benchmark:
        results.benchmark("vocabulary")
    conda:
        ENV
    resources:
        **costs(mb=1000, mb_per_billion=3500, minutes_per_billion=3),
    params:
        code=code_of("corpus.vocabulary:write_vocabulary"),
        min_count=study.min_count,
    script:
        "job.py"
