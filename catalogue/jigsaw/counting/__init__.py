"""Counts a finished jigsaw's columns and rows in a photo."""

from catalogue.jigsaw.counting.corners import Outline
from catalogue.jigsaw.counting.count import Count, Doubt, count_grid

__all__ = ["Count", "Doubt", "Outline", "count_grid"]
