from kindof.pipeline.sections import WORDNET_DATASETS


rule dataset:
    """A published or a user's list of pairs, tagged and split."""
    input:
        call(
            "evaluation.datasets.prepare:prepare_file",
            plan.to_prepare,
            vocabulary=out("vocabulary.parquet"),
            seed=study.seed,
        ),
    output:
        out("datasets/{dataset}.parquet"),
    log:
        log_of("dataset/{dataset}"),
    wildcard_constraints:
        dataset=one_of(plan.datasets.keys() - WORDNET_DATASETS),
    conda:
        ENV
    resources:
        **costs(mb=1500),
    shell:
        RUN


rule wordnet_dataset:
    """Pairs that WordNet gives for this vocabulary."""
    input:
        call(
            "evaluation.datasets.from_wordnet:derive",
            name=lambda w: w.dataset,
            wordnet=out("wordnet/wordnet.parquet"),
            vocabulary=out("vocabulary.parquet"),
            seed=study.seed,
        ),
    output:
        out("datasets/{dataset}.parquet"),
    log:
        log_of("wordnet_dataset/{dataset}"),
    wildcard_constraints:
        dataset=one_of(WORDNET_DATASETS),
    conda:
        ENV
    resources:
        **costs(mb=1000),
    shell:
        RUN


rule pairs:
    """All datasets' rows, and their distinct pairs."""
    input:
        call("evaluation.datasets.gather:gather", datasets=plan.dataset_files()),
    output:
        out("pairs/rows.parquet"),
        out("pairs/distinct.parquet"),
    log:
        log_of("pairs"),
    conda:
        ENV
    resources:
        **costs(mb=1000),
    shell:
        RUN
