rule dataset:
    """A published or a user's list of pairs, tagged and split."""
    input:
        unpack(lambda w: pair_files(w.dataset)),
        **vocabulary,
    output:
        rows=results.dataset(),
    log:
        results.log("dataset/{dataset}"),
    benchmark:
        results.benchmark("dataset/{dataset}")
    wildcard_constraints:
        dataset=one_of(name for name in plan.datasets if name not in WORDNET_DATASETS),
    conda:
        ENV
    resources:
        **costs(mb=1500),
    params:
        code=code_of("evaluation.datasets.prepare:prepare_file"),
        reading=lambda w: plan.datasets[w.dataset].reading(),
        seed=study.seed,
    script:
        "job.py"


rule wordnet_dataset:
    """Pairs that WordNet gives for this vocabulary."""
    input:
        **vocabulary,
        wordnet=results.wordnet(edition="wordnet"),
    output:
        rows=results.dataset(),
    log:
        results.log("wordnet_dataset/{dataset}"),
    benchmark:
        results.benchmark("wordnet_dataset/{dataset}")
    wildcard_constraints:
        dataset=one_of(WORDNET_DATASETS),
    conda:
        ENV
    resources:
        **costs(mb=1000),
    params:
        code=code_of("evaluation.datasets.from_wordnet:derive"),
        seed=study.seed,
    script:
        "job.py"


rule pairs:
    """All datasets' rows, and their distinct pairs."""
    input:
        **named("datasets", {name: results.dataset(dataset=name) for name in plan.datasets}),
    output:
        rows=results.rows(),
        pairs=results.pairs(),
    log:
        results.log("pairs"),
    benchmark:
        results.benchmark("pairs")
    conda:
        ENV
    resources:
        **costs(mb=1000),
    params:
        code=code_of("evaluation.datasets.gather:gather"),
    script:
        "job.py"


rule given_scores:
    """Another model's scores, from a user's table."""
    input:
        file=lambda w: plan.choices[w.measure].scores,
    output:
        table=results.given_scores(),
    log:
        results.log("given_scores/{measure}"),
    benchmark:
        results.benchmark("given_scores/{measure}")
    conda:
        ENV
    resources:
        **costs(mb=2000),
    params:
        code=code_of("evaluation.datasets.pair_files:write_given_scores"),
        reading=lambda w: plan.choices[w.measure].reading(),
    script:
        "job.py"
