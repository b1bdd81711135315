"""The bundled levels, and the user's folders of levels."""
