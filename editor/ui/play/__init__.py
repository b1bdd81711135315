"""Playing a level by hand."""
