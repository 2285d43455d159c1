"""Finding terms, their hypernyms and taxonomies."""
