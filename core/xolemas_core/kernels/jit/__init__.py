"""Compiling and caching: all that touches numba's insides."""
