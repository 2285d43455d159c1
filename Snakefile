# kindof: from a corpus to "is a kind of" relations. A study is a YAML file laid over config.yaml.

import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

here = Path(str(workflow.current_basedir))  # not `basedir`, which is another workflow's if this is its module
sys.path.insert(0, str(here / "workflow"))  # in a checkout, the package beside this file is the one that runs

from kindof.pipeline.session import Session

session = Session(workflow, config, defaults=here / "config.yaml")


include: "rules/common.smk"
include: "rules/downloads.smk"
include: "rules/corpus.smk"
include: "rules/spaces.smk"
include: "rules/datasets.smk"
include: "rules/vectors.smk"
include: "rules/unsupervised.smk"
include: "rules/supervised.smk"
include: "rules/patterns.smk"
include: "rules/discovery.smk"
include: "rules/acquisition.smk"
include: "rules/report.smk"


rule all:
    default_target: workflow.modifier.is_main_snakefile()
    input:
        rules.spaces.input,
        rules.unsupervised.input,
        rules.supervised.input,
        rules.patterns.input,
        rules.discovery.input,
        rules.acquisition.input,
        rules.report_page.output,


onsuccess:
    session.succeeded()


onerror:
    session.failed()
