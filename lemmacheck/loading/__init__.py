"""Discover claim files, import them by path, and select and fingerprint their claims."""
