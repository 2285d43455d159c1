# What jobs import, for --sdm conda. They take kindof itself from beside the Snakefile.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - pip:
      - charset-normalizer==3.5.3
      - clevercsv==0.8.5
      - conda-package-streaming==0.13.0
      - filelock==4.7.0
      - indexed-bzip2==2.1.0
      - jinja2==3.1.6
      - matplotlib==3.11.2
      - nltk==3.10.4
      - numba==0.68.1
      - numpy==2.4.6
      - pandas==3.1.2
      - pooch==1.9.0
      - py-rattler==0.30.2
      - pyarrow==27.0.0
      - python-calamine==0.12.0
      - pyyaml==6.0.5
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - spacy==3.8.21
      - tqdm==4.70.2
      - xopen==2.1.0
