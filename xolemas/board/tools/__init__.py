"""One gesture a file."""
