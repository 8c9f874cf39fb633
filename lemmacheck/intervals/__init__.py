"""Confidence intervals and their propagation. Nothing here rounds outward, or imports the rest of lemmacheck."""
