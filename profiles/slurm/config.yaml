# snakemake --profile profiles/slurm --configfile study.yaml
# Add your site's account and partition: --default-resources slurm_account=A slurm_partition=P
executor: slurm
jobs: 200
cores: 16 # the most that one submission asks for
local-cores: 2 # for downloads, which stay on the submitting machine
latency-wait: 60
retries: 2 # each doubles the job's memory and run time

# A submission costs seconds, so small jobs travel together.
groups:
  merge: space
  weigh: space
  dataset: datasets
  wordnet_dataset: datasets
  pairs: datasets
  evaluate: tables
  winners: tables
  unsupervised_tables: tables
  errors: tables
  classifiers: classifiers
  paper_models: paper_models
  saved_model: model
  proposals: model
  examples: listed
  listed_terms: listed
  dataset_figures: figures
group-components:
  classifiers: 4
  paper_models: 5
  figures: 8
