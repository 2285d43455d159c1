# How much text is needed? Runs any study on growing shares of its corpus, and draws AP against their size.
#   snakemake -s workflow/studies/corpus_size.smk --cores 8 --configfile study.yaml
# The study may list other `shares`. Its datasets should not be WordNet's, whose rows depend on the corpus.

import sys
from pathlib import Path

SHARES = config.get("shares", [1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1])
ROOT = Path(config.get("results", "results/default")).expanduser() / "corpus_size"
FOLDERS = [ROOT / f"{share:g}" for share in SHARES]
STUDY = {key: value for key, value in config.items() if key != "shares"}

for number, (share, folder) in enumerate(zip(SHARES, FOLDERS)):
    share_name = f"share{number}_"

    module:
        name:
            share_name
        snakefile:
            "../../Snakefile"
        config:
            STUDY | {"results": str(folder), "corpus_share": share}

    use rule * from share_name as share_name*


rule corpus_size:
    default_target: True
    input:
        [folder / "tables/average_precision.parquet" for folder in FOLDERS],
    output:
        multiext(str(ROOT / "curve"), ".csv", ".md", ".tex", ".png", ".pdf"),
    localrule: True
    params:
        python=sys.executable,
        folders=list(map(str, FOLDERS)),
    shell:
        "{params.python:q} -m kindof compare {params.folders:q} --out {output[0]:q}"
