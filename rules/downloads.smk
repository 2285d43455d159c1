# A download is known by its checksum or its name, so a change to the code that fetches it re-runs nothing.


rule download_file:
    """A published file, from the mirror, the cache or its source."""
    output:
        download=results.download(),
    log:
        results.log("download_file/{file}"),
    benchmark:
        results.benchmark("download_file/{file}")
    localrule: True
    conda:
        ENV
    resources:
        **costs(),
    params:
        code={"function": "storage.downloads.cache:copy_file"},
        url=lambda w: download_of(w.file)[0],
        sha256=lambda w: download_of(w.file)[1],
        mirror=lambda w: study.mirror,
    script:
        "job.py"


rule download_package:
    """A spaCy model, from conda-forge."""
    output:
        folder=directory(results.package()),
    log:
        results.log("download_package/{package}"),
    benchmark:
        results.benchmark("download_package/{package}")
    wildcard_constraints:
        package=one_of(PACKAGES),
    localrule: True
    conda:
        ENV
    resources:
        **costs(mb=1000, minutes=30),
    params:
        code={"function": "storage.downloads.packages:unpack"},
        pinned=lambda w: list(PACKAGES[w.package]),
        mirror=lambda w: study.mirror,
    script:
        "job.py"


rule download_nltk_data:
    """WordNet, the sample corpus and the word2vec sample, from conda-forge."""
    output:
        archive=results.nltk_data(),
    log:
        results.log("download_nltk_data"),
    benchmark:
        results.benchmark("download_nltk_data")
    localrule: True
    conda:
        ENV
    threads: 8
    resources:
        **costs(mb=1000, minutes=30),
    params:
        code={"function": "storage.downloads.packages:copy_zip"},
        pinned=list(NLTK_DATA),
        mirror=lambda w: study.mirror,
    script:
        "job.py"


rule download_stanza:
    """Stanza's models for one language."""
    output:
        folder=directory(results.stanza_models()),
    log:
        results.log("download_stanza/{language}"),
    benchmark:
        results.benchmark("download_stanza/{language}")
    wildcard_constraints:
        language="[^/]+",
    localrule: True
    conda:
        STANZA_ENV
    resources:
        **costs(mb=3000, minutes=30),
    params:
        code={"function": "storage.downloads.stanza_models:download"} | {"stanza": library_version("stanza")},
    script:
        "job.py"


rule downloads:
    """Everything that needs the network, for compute nodes that have none."""
    input:
        needed_downloads,


rule sample_text:
    """The default study's corpus."""
    input:
        nltk_data=results.nltk_data(),
    output:
        text=results.sample(),
    log:
        results.log("sample_text"),
    benchmark:
        results.benchmark("sample_text")
    conda:
        ENV
    resources:
        **costs(),
    params:
        code=code_of("corpus.sample:write_sample"),
    script:
        "job.py"


rule wordnet:
    """WordNet as a table."""
    input:
        root=lambda w: w.edition == "wordnet" and study.wordnet or results.nltk_data(),
    output:
        table=results.wordnet(),
    log:
        results.log("wordnet/{edition}"),
    benchmark:
        results.benchmark("wordnet/{edition}")
    wildcard_constraints:
        edition="wordnet|wordnet2021",
    conda:
        ENV
    resources:
        **costs(mb=1000),
    params:
        code=code_of("evaluation.wordnet.convert:write_synsets"),
        folder=lambda w: "." if w.edition == "wordnet" and study.wordnet else w.edition,
    script:
        "job.py"
