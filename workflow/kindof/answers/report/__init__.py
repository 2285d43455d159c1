"""Figures, and the page that gathers a study's results."""
