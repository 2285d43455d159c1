"""From scores to average precision and the paper's tables."""
