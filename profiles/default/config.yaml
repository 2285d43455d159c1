# Snakemake applies this profile to every run.
scheduler: greedy # the default solves an integer program each time a job ends
rerun-incomplete: true
nolock: true # kindof locks the results folder itself, in a way that a killed run does not leave behind
quiet: [rules, host]
