"""Answers about single words, from a finished study."""
