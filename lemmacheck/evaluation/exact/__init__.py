"""Exact arithmetic: unbounded integers, rationals, and balls where a result is irrational."""
