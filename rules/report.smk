rule dataset_figures:
    """A heat map and precision-recall curves for one dataset."""
    input:
        grid=results.grid(),
        rows=results.rows(),
        scores=all_scores,
    output:
        heatmap=reported(results.figure_files("heatmap_{dataset}"), "heatmap", "Unsupervised"),
        precision_recall=reported(
            results.figure_files("precision_recall_{dataset}"), "precision_recall", "Unsupervised"
        ),
    log:
        results.log("dataset_figures/{dataset}"),
    benchmark:
        results.benchmark("dataset_figures/{dataset}")
    wildcard_constraints:
        dataset=one_of(plan.datasets),
    conda:
        ENV
    resources:
        **costs(mb=1000),
    params:
        code=code_of("answers.report.unsupervised_figures:draw"),
    script:
        "job.py"


rule checksums:
    """The SHA-256 of the study's inputs."""
    input:
        files=checksummed_files,
    output:
        checksums=results.checksums(),
    log:
        results.log("checksums"),
    benchmark:
        results.benchmark("checksums")
    conda:
        ENV
    threads: costs.threads(most=8)
    resources:
        **costs(minutes_per_billion=5),
    params:
        code=code_of("answers.report.provenance:write_checksums"),
    script:
        "job.py"


rule report_page:
    """All tables and figures on one page."""
    input:
        **page_parts(),
        **named(
            "spaces",
            {
                name: results.matrix.each(context=[name], weighting=[COUNTS, "ppmi"])
                for name in plan.contexts
            },
        ),
        vocabulary=results.vocabulary(),
        grid=results.grid(),
        checksums=results.checksums(),
    output:
        page=report(str(results.report()), "captions/page.rst", "Summary"),
    log:
        results.log("report_page"),
    benchmark:
        results.benchmark("report_page")
    conda:
        ENV
    resources:
        **costs(mb=1500),
    params:
        code=code_of("answers.report.page:write_page"),
        study=lambda w: described_study(plan),
        sources=lambda w: described_sources(plan),
        remarks=lambda w: plan.notices,
        costs=lambda w: session.job_costs(),
    script:
        "job.py"
