# The set-up of "Hypernyms under Siege": 3 billion tokens of ukWaC and WaCkypedia, which you must obtain
# from the WaCky project in their dependency-parsed form.
#   snakemake --cores 32 --configfile workflow/studies/paper.yaml

results: results/paper

corpus:
  - {path: corpora/ukwac, format: wacky}
  - {path: corpora/wackypedia, format: wacky}

min_count: 100
min_context_count: 100

datasets: [BLESS, EVALution, LenciBenotto, Weeds]
suite: [corpus, published]
