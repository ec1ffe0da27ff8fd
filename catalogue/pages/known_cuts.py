from catalogue.models.known_cuts import KnownBox, KnownGrid, known_box, known_grids, siblings

__all__ = ["KnownBox", "KnownGrid", "known_box", "known_grids", "siblings"]
