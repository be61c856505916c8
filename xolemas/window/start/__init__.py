"""The start screen: examples, recent files, and the ways to begin."""
