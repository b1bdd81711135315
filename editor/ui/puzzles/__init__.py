"""Choosing among all the puzzles, and the user's own."""
