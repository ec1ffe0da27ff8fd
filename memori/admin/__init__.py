"""Importing each module registers its admins."""

from memori.admin import games, words

__all__ = ["games", "words"]
