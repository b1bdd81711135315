"""Solve, and all that shows an answer."""
