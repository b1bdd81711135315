"""The Library: packs of levels, bundled or the user's own."""
