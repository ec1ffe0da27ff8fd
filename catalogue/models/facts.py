from catalogue.models.grid import GIVEN, KNOWN, FactFields, is_gridless

__all__ = ["GIVEN", "KNOWN", "FactFields", "is_gridless"]
