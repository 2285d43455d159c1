# Your own raw text: plain, WikiExtractor output, JSON Lines or Parquet. Stanza needs its extra.
#   snakemake --cores 8 --configfile workflow/studies/raw_text.yaml

results: results/raw_text

corpus:
  - path: corpora/text
    format: text
    parser: stanza # or spacy
    language: en
    gpu: false # with true, pass --resources gpu=N so that N jobs parse at once

datasets:
  - WordNetConcepts
  - WordNetPairs
  # - {name: mine, path: pairs.tsv}
