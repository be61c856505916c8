"""`python -m xolemas`."""

from xolemas.cli import main

main()
