"""Stanza and spaCy, each as a function from passages to the CoNLL-U of each."""
