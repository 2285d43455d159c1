# What parsing imports in a study that uses Stanza.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - pytorch
  - pip:
      - filelock==4.7.0
      - numba==0.68.1
      - numpy==2.4.6
      - pooch==1.9.0
      - pyarrow==27.0.0
      - spacy==3.8.21
      - stanza==1.15.1
      - tqdm==4.70.2
      - xopen==2.1.0
