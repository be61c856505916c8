"""Turns routes and played games into SAPs, and moves coaching to other levels."""
