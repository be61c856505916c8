"""Translates `export/portable` into each target language, keeping its names and comments."""
