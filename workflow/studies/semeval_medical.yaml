# SemEval 2018 task 9, subtask 2A, as in docs/discovery.md. Run the `discovery` target; it needs the `encoder` extra.
# The files are the project's development data, which is kept beside the checkout.

results: results/semeval_medical
mirror: ../shared/data

corpus:
  - {path: ../shared/data/medical, format: text, parser: spacy}

discovery:
  encoder: sentence-transformers/all-MiniLM-L6-v2
  examples:
    - path: ../shared/data/discovery/2A.medical.training.data.txt
      gold: ../shared/data/discovery/2A.medical.training.gold.txt
  benchmarks:
    - name: 2A
      terms: ../shared/data/discovery/2A.medical.test.data.txt
      gold: ../shared/data/discovery/2A.medical.test.gold.txt
      candidates: ../shared/data/discovery/2A.medical.vocabulary.txt
