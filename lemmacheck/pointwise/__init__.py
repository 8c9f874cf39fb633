"""The verification of one point of a claim that must hold exactly: `always`, `loewner` and `between`."""
