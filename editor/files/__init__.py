"""Level files, a board in other written forms, and safe saving."""
