"""One file for each weighting."""
