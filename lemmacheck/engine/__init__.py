"""The audit of one claim: profile it, run the strategy for its kind, allocate alpha, and compute the verdict."""
