"""The verification of one point of a claim about probabilities and expectations, by a sequential test."""
