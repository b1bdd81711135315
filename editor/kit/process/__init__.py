"""Processes: puzzles with nothing to choose, which run turn by turn."""
