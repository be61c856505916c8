"""Packs a scenario into arrays, and plays games on them."""
