rule low_rank:
    """SVD vectors of one PPMI space."""
    input:
        ppmi=results.matrix(weighting="ppmi"),
        plmi=results.matrix(weighting="plmi"),
    output:
        vectors=results.vectors(),
    log:
        results.log("low_rank/{context}"),
    benchmark:
        results.benchmark("low_rank/{context}")
    conda:
        ENV
    threads: costs.threads(most=8)
    resources:
        **costs(mb=1200, mb_per_million_words=700, matrices=1.6, minutes_per_billion=5),
    params:
        code=code_of("spaces.vectors.low_rank:write_vectors"),
    script:
        "job.py"


rule neighbours:
    """Each word's nearest nouns."""
    input:
        vectors=results.vectors.each(context=["dep", "win5"]),
        dep_counts=results.matrix(context="dep", weighting=COUNTS),
        vocabulary=results.vocabulary(),
    output:
        neighbours=results.neighbours(),
    log:
        results.log("neighbours"),
    benchmark:
        results.benchmark("neighbours")
    conda:
        ENV
    threads: costs.threads(most=16, least=2)
    resources:
        **costs(mb=1000, mb_per_million_words=1400, matrices=0.4, minutes_per_billion=20),
    params:
        code=code_of("spaces.vectors.neighbours:write_neighbours"),
    script:
        "job.py"
