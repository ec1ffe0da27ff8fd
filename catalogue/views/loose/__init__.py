"""Counting loose pieces, a tableful at a time: on the calculator, or for one puzzle."""
