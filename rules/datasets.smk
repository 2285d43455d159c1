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
        dataset=one_of(name for name in every_dataset if name not in WORDNET_DATASETS),
    conda:
        ENV
    resources:
        **costs(mb=1500),
    params:
        code=code_of("evaluation.datasets.prepare:prepare_file"),
        reading=lambda w: every_dataset[w.dataset].reading(),
        graded=lambda w: w.dataset in plan.graded,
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
    """All datasets' rows, switched pairs, and the distinct pairs of both."""
    input:
        **named("datasets", {name: results.dataset(dataset=name) for name in every_dataset}),
    output:
        rows=results.rows(),
        graded=results.graded_rows(),
        switched=results.switched(),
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
        seed=study.seed,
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


rule model_card:
    """Which language model a scorer prompts."""
    input:
        folder=lambda w: plan.model_folder(plan.choices[w.measure].model) or [],
    output:
        card=results.model_card(),
    log:
        results.log("model_card/{measure}-{use}"),
    benchmark:
        results.benchmark("model_card/{measure}-{use}")
    wildcard_constraints:
        use="prompt|prompt_blend",
    localrule: True
    conda:
        MODELS_ENV
    resources:
        **costs(mb=4000, minutes=30),
    params:
        code=code_of("models.prompts:write_card"),
        model=lambda w: plan.choices[w.measure].model,
        gpu=lambda w: plan.choices[w.measure].gpu,
    script:
        "job.py"
