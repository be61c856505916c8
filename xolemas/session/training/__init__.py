"""A learning run on its own thread, and what it tells the window."""
