rule download_file:
    """A published file, from the mirror, the cache or its source."""
    input:
        call("storage.downloads.cache:copy_file", plan.to_download, mirror=plan.mirror),
    output:
        plan.download("{file}"),
    log:
        log_of("download/{file}"),
    localrule: True
    conda:
        ENV
    resources:
        **costs(),
    shell:
        RUN


rule download_package:
    """The needed files of a conda-forge package."""
    input:
        call("storage.downloads.packages:unpack", plan.to_unpack, mirror=plan.mirror),
    output:
        directory(plan.package("{package}")),
    log:
        log_of("download_package/{package}"),
    localrule: True
    conda:
        ENV
    threads: lambda w: 8 if w.package == "nltk_data" else 1
    resources:
        **costs(mb=1000, minutes=30),
    shell:
        RUN


rule download_stanza:
    """Stanza's models for one language."""
    input:
        call("storage.downloads.stanza_models:download", language=lambda w: w.language),
    output:
        directory(out("downloads/stanza/{language}")),
    log:
        log_of("download_stanza/{language}"),
    localrule: True
    conda:
        STANZA_ENV
    resources:
        **costs(mb=1000, minutes=30),
    shell:
        RUN


rule downloads:
    """Everything that needs the network, for compute nodes that have none."""
    input:
        session.downloads,


rule sample_text:
    """The default study's corpus."""
    input:
        call("corpus.sample:write_sample", nltk_data=plan.package("nltk_data")),
    output:
        out("downloads/sample.parquet"),
    log:
        log_of("sample_text"),
    conda:
        ENV
    resources:
        **costs(),
    shell:
        RUN


rule wordnet:
    """WordNet as a table."""
    input:
        call("evaluation.wordnet.convert:write_synsets", plan.to_read_wordnet),
    output:
        out("wordnet/{edition}.parquet"),
    log:
        log_of("wordnet/{edition}"),
    wildcard_constraints:
        edition="wordnet|wordnet2021",
    conda:
        ENV
    resources:
        **costs(mb=1000),
    shell:
        RUN
