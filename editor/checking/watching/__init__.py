"""A program's own tables: finding them, laying them on the board, and saying where they first go wrong."""
