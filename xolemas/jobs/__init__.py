"""Work in the background. Only the threads here touch the engine, which is slow to import."""
