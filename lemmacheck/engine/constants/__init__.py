"""Unnamed constants: their minimum values, and whether those stay bounded toward the limits of the domain.

At constant scale K, every large constant is K and every small one is 1/K.
"""
