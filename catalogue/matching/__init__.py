"""Decides when two titles, brands or barcodes are the same, or nearly so. Imports no Django.

A puzzle stores the keys that these functions give. Changing one needs a data migration.
static/js/catalogue/matching.js has a simpler version, for the list that is kept offline.
"""

from catalogue.matching.barcodes import barcode_key, has_wrong_check_digit, is_retail_barcode
from catalogue.matching.names import KEY_LENGTH, name_key, search_text, search_words

__all__ = [
    "KEY_LENGTH",
    "barcode_key",
    "has_wrong_check_digit",
    "is_retail_barcode",
    "name_key",
    "search_text",
    "search_words",
]
