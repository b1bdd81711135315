"""Edits: functions from a level to a new level. They know nothing of tools, windows or undo."""
