"""All compiled code: arrays in, arrays out. Nothing here allocates, and nothing holds the GIL."""
