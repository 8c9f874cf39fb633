"""Exact implementations of the library functions that claims call."""
