# Language models beside the other scorers, as in docs/results.md. It needs the `models` extra.
# Lay it over a study, which then adds only these scorers and vectors:
#   kindof run unsupervised --configfile workflow/studies/wikipedia.yaml workflow/studies/language_models.yaml

measures:
  - all
  - {name: bert, model: google-bert/bert-base-uncased}
  - {name: gpt2, model: openai-community/gpt2}
  - {name: bert_blend, model: google-bert/bert-base-uncased, plus_blend: true}
  - {name: gpt2_blend, model: openai-community/gpt2, plus_blend: true}

supervised:
  vectors: [svd_win5, svd_dep, {name: minilm, encoder: sentence-transformers/all-MiniLM-L6-v2}]
