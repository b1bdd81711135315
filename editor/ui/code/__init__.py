"""Checking someone's program, and writing test sets."""
