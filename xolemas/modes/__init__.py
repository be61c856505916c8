"""One folder for each mode of the window. Modes never import each other."""
