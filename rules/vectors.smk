rule low_rank:
    """SVD vectors of one PPMI space."""
    input:
        call(
            "spaces.vectors.low_rank:write_vectors",
            ppmi=out("spaces/{context}/ppmi.npz"),
            plmi=out("spaces/{context}/plmi.npz"),
        ),
    output:
        out("vectors/svd_{context}.npz"),
    log:
        log_of("low_rank/{context}"),
    conda:
        ENV
    threads: costs.threads(most=8)
    resources:
        **costs(mb=1200, mb_per_billion=2000, minutes_per_billion=2),
    shell:
        RUN


rule neighbours:
    """Each word's nearest nouns."""
    input:
        call(
            "spaces.vectors.neighbours:write_neighbours",
            vectors=[out("vectors/svd_dep.npz"), out("vectors/svd_win5.npz")],
            dep_counts=out("spaces/dep/freq.npz"),
            vocabulary=out("vocabulary.parquet"),
        ),
    output:
        out("vectors/neighbours.npz"),
    log:
        log_of("neighbours"),
    conda:
        ENV
    threads: costs.threads(most=16, least=2)
    resources:
        **costs(mb=1000, mb_per_billion=3000, minutes_per_billion=5),
    shell:
        RUN
