"""Code mode: editing, running and checking someone's program. And writing test sets."""
