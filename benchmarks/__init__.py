"""Timings beside peers, scale runs, and the fit of `blend`. See docs/benchmarks.md."""
