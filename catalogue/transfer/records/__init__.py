"""Turns an entry's cells into a puzzle's values. Nothing here imports Django."""
