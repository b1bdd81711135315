"""Commands that change the level: the Edit menu, the clipboard, rules, size and words."""
