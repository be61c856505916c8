"""Scenario, team and recording files."""
