"""Kernels of the learners and the solver."""
