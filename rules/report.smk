from kindof.pipeline.report_plan import TEMPLATE


rule dataset_figures:
    """Heat maps and precision-recall curves for one dataset."""
    input:
        call(
            "answers.report.unsupervised_figures:draw",
            dataset=lambda w: w.dataset,
            grid=out("tables/average_precision.parquet"),
            datasets=out("pairs/rows.parquet"),
            scores=scoring.files(),
        ),
    output:
        [
            report(str(path), "captions/heatmap.rst", "Unsupervised")
            for path in plan.figures("heatmap_{dataset}")
        ],
        [
            report(str(path), "captions/precision_recall.rst", "Unsupervised")
            for path in plan.figures("precision_recall_{dataset}")
        ],
    log:
        log_of("dataset_figures/{dataset}"),
    conda:
        ENV
    resources:
        **costs(mb=1000),
    shell:
        RUN


rule checksums:
    """The SHA-256 of the study's inputs."""
    input:
        call("answers.report.provenance:write_checksums", files=reporting.inputs()),
    output:
        out("checksums.parquet"),
    log:
        log_of("checksums"),
    conda:
        ENV
    threads: costs.threads(most=8)
    resources:
        **costs(minutes_per_billion=5),
    shell:
        RUN


rule report_page:
    """All tables and figures on one page."""
    input:
        call(
            "answers.report.page:write_page",
            template=TEMPLATE,
            results=Hint(str(study.results)),
            study=reporting.settings(),
            tables=reporting.tables(),
            figures=reporting.figures(),
            contexts=plan.contexts,
            after=[
                out("checksums.parquet"),
                out("tables/winners.parquet"),
                plan.space_files(*plan.contexts),
            ],
        ),
    output:
        report(str(out("report.html")), "captions/page.rst", "Summary"),
    log:
        log_of("report_page"),
    conda:
        ENV
    resources:
        **costs(mb=1500),
    shell:
        RUN
