"""Dense word vectors: of our own spaces, and from files."""
