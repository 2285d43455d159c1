"""Classes for unknown nouns, after Ciaramita (2002)."""
