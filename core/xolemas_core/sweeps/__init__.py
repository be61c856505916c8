"""Experiments over a grid of settings, on threads or a cluster, that survive interruption."""
