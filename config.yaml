# The default study. Yours is laid over it, and needs only the keys that differ:
#   snakemake --cores 8 --configfile study.yaml
# docs/config.md lists every key. Relative paths start from the folder in which you run.

results: results/default

# 3.1 million words of news, science reports and prose, parsed by spaCy's small model.
corpus:
  - {path: "builtin:sample", format: text, parser: spacy}

min_count: 10 # of a word; the paper has 100, on 3 billion tokens
min_context_count: 10

contexts: [win2, win2d, win5, win5d, dep, joint]
weightings: [freq, ppmi, plmi]

# These two are derived from WordNet for the corpus's own vocabulary.
datasets: [WordNetConcepts, WordNetPairs]
