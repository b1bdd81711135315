"""A playable page: one HTML file. Its script, in `resources/page`, knows no puzzle: all that it plays is data."""
