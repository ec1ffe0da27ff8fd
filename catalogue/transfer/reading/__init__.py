"""Turns a file, however it was saved, into columns and entries. Nothing here imports Django."""
