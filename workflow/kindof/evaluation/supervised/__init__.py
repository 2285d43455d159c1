"""Supervised baselines, and the tests of what they learn."""
