"""Reads one cell as people fill it in. Each reader gives a value or raises `UnusableError`."""
