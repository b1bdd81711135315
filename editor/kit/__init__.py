"""What a puzzle declares, and all that follows from it."""
