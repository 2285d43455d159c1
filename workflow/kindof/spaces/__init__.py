"""Weighted spaces, and the sums and rankings that measures are made of."""
