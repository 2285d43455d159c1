"""From token shards to word-by-context counts."""
