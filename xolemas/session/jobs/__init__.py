"""Work that the engine does in the background for the window."""
