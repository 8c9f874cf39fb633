"""What a claim returns: terms, and relations between them."""
