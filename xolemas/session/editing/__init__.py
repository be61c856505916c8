"""The state that undo restores, and the edits that can be made to it."""
