"""Measuring teams and learners."""
