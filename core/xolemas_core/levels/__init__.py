"""Levels from other tools: reading them, guessing their walls and starts, and making scenarios of them."""
