"""XOLEMAS: coach cooperative characters instead of programming them."""
