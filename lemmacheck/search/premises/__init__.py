"""The search within premises that reject most points."""
