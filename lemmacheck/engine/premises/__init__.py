"""The premises of a claim as constraints, which the search can follow."""
