"""These names live in `catalogue.parsing`."""

from catalogue.parsing import MAX_LENGTH, Problem, read_fact, read_facts

__all__ = ["MAX_LENGTH", "Problem", "read_fact", "read_facts"]
