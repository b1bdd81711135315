"""Boards made, changed and cut down as a declared input allows: a judge's, or one that can say every level."""
