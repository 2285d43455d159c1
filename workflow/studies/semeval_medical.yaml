# SemEval 2018 task 9, subtask 2A, as in docs/discovery.md. Run the `discovery` target; it needs the `models` extra.
# Put the task's files in semeval/, and your medical text in medical-text/.

results: results/semeval_medical

corpus:
  - {path: medical-text, format: text, parser: spacy}

discovery:
  encoder: sentence-transformers/all-MiniLM-L6-v2
  examples:
    - path: semeval/2A.medical.training.data.txt
      gold: semeval/2A.medical.training.gold.txt
  benchmarks:
    - name: 2A
      terms: semeval/2A.medical.test.data.txt
      gold: semeval/2A.medical.test.gold.txt
      candidates: semeval/2A.medical.vocabulary.txt
