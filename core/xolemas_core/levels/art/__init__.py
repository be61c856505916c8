"""Draws an imported level with its own tilesets, as its editor shows it."""
