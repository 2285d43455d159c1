"""Labelled word pairs: published, a user's own, or derived from WordNet."""
