"""Builds the app that needs no Python. `python3 run.py bundle` runs this package."""
