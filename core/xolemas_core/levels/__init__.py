"""Reads levels from other tools, guesses their walls and starts, and makes scenarios of them."""
