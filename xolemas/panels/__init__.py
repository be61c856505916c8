"""The panels. Each reads the document and the run, and none talks to another."""
