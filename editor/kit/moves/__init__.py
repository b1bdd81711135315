"""All that follows from the rules of a puzzle of moves."""
