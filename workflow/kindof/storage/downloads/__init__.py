"""Pinned downloads, cached once per user."""
