"""Lexical patterns such as "Y such as X", and the models made from their matches."""
