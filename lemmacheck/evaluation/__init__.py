"""The evaluation of a claim at points of its domain: backends, cost, comparison and score."""
