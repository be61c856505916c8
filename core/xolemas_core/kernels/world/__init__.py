"""Kernels for the ground: where bodies fit, and how far apart cells are."""
