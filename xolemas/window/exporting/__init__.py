"""Taking a team out of XOLEMAS: as a web page to share, or into a game."""
