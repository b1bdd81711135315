"""Opening, saving, watching and recovering levels."""
