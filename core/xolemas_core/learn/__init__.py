"""The learners. Each has `step` and `recoach`, and no thread of its own: the caller owns the loop."""
