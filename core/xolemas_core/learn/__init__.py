"""The learners. Each has `step` and `recoach`, and no thread: the caller owns the loop."""
