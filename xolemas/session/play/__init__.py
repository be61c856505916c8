"""The logic of Play mode's pages: doubles, rounds, the blind test, practice and difficulty."""
