"""Running someone's program, contained, on one input at a time."""
