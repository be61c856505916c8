"""Controls that several modes share."""
