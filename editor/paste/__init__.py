"""Boards found in any other text."""
