"""Kernels with which an agent perceives the board and chooses its action."""
