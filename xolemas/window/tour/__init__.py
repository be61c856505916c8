"""The tour: its bar, what it draws on the board, and what leads through it."""
