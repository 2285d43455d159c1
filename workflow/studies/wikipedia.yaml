# The study of docs/results.md, on a public dump of Simple English Wikipedia. Download that first:
#   curl -O https://dumps.wikimedia.org/simplewiki/latest/simplewiki-latest-pages-articles.xml.bz2
#   kindof run --configfile workflow/studies/wikipedia.yaml

results: results/wikipedia
title: Hypernyms in Simple English Wikipedia

corpus:
  - {path: simplewiki-latest-pages-articles.xml.bz2, format: text, parser: spacy}

datasets: [BLESS, EVALution, LenciBenotto, Weeds, ROOT09]
suite: [corpus, published]
