"""Implementations of `Backend`, each of which runs a claim in a different arithmetic."""
