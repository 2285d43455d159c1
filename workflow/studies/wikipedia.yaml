# The study behind docs/results.md: 43.9 million tokens of Wikipedia, parsed by spaCy's small model.
# The corpus is the project's development data, which is kept beside the checkout.

results: results/wikipedia
mirror: ../shared/data

corpus:
  - {path: "../shared/data/corpus/*.conllu.zst", format: conllu}

datasets: [BLESS, EVALution, LenciBenotto, Weeds, ROOT09]
suite: [corpus, published]
