"""The open levels and their histories."""
