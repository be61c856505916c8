"""Experiments over a grid of settings, on threads or on a cluster, that survive being interrupted."""
