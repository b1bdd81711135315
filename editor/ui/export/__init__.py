"""Pictures: to the clipboard, or to a file."""
