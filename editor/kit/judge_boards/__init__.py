"""The boards that a judge could pose, made, changed and cut down as its declared input allows."""
