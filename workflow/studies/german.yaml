# German, as in docs/results.md. Put German text in texte/, and the German files of CogALex-VI's shared task
# and of multilingual HyperLex in pairs/.
#   kindof run --configfile workflow/studies/german.yaml

results: results/german

corpus:
  - {path: texte, format: text, parser: spacy, language: de}

datasets:
  - name: CogALex
    path: pairs/gold_german_data_new.txt
    train: pairs/train_german_data_new.txt
    val: pairs/validgold_german_data_new.txt
    hypernym: HYP
  - {name: HyperLex, path: pairs/hyperlex-de.txt}
