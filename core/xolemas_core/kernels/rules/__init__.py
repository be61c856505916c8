"""Kernels that play turns and whole games."""
