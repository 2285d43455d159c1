# SemEval 2018 task 9, subtask 1A, as in docs/discovery.md. Run the `discovery` target; it needs the `encoder` extra.
# The files are the project's development data, which is kept beside the checkout.

results: results/semeval_general
mirror: ../shared/data

corpus:
  - {path: "../shared/data/corpus/*.conllu.zst", format: conllu}

discovery:
  encoder: sentence-transformers/all-MiniLM-L6-v2
  examples:
    - path: ../shared/data/discovery/1A.english.training.data.txt
      gold: ../shared/data/discovery/1A.english.training.gold.txt
  benchmarks:
    - name: 1A
      terms: ../shared/data/discovery/1A.english.test.data.txt
      gold: ../shared/data/discovery/1A.english.test.gold.txt
      candidates: ../shared/data/discovery/1A.english.vocabulary.txt
