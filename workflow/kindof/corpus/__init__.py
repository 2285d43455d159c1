"""From text to token shards and a vocabulary."""
