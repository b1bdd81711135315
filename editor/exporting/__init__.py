"""Pictures of levels and their answers, as files."""
