# SemEval 2018 task 9, subtask 1A, as in docs/discovery.md. Run the `discovery` target; it needs the `models` extra.
# Put the task's files in semeval/, and the dump that wikipedia.yaml names beside it.

results: results/semeval_general

corpus:
  - {path: simplewiki-latest-pages-articles.xml.bz2, format: text, parser: spacy}

discovery:
  encoder: sentence-transformers/all-MiniLM-L6-v2
  examples:
    - path: semeval/1A.english.training.data.txt
      gold: semeval/1A.english.training.gold.txt
  benchmarks:
    - name: 1A
      terms: semeval/1A.english.test.data.txt
      gold: semeval/1A.english.test.gold.txt
      candidates: semeval/1A.english.vocabulary.txt
