"""WordNet as tables."""
