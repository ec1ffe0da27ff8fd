"""Barcodes as people type them and as scanners read them."""

import re

from catalogue.matching.names import KEY_LENGTH
from config.kit.text import fold

# NUL too: a key is looked up before its form is validated, and PostgreSQL refuses NUL.
_SPACING = re.compile(r"[\s\x00\-‐‑–]")
_UPC_E = re.compile(r"0([0-9]{5})([0-9])([0-9])")
# EAN-8 and UPC-E; UPC-A; EAN-13; the 14 digits of a carton.
_PRINTED = re.compile(r"[0-9]{8}|[0-9]{12,14}")
# The same, and a UPC-A that has lost its leading zero.
_RETAIL = re.compile(r"[0-9]{8}|[0-9]{11,14}")


def barcode_key(barcode: str) -> str:
    """Returns the code without spacing or leading zeros, so that a UPC matches its EAN."""
    code = _in_full(barcode)
    significant = code.lstrip("0") or code[:1]
    return significant[:KEY_LENGTH]


def is_retail_barcode(barcode: str) -> bool:
    """Whether this is a whole EAN or UPC with the right check digit."""
    code = _in_full(barcode)
    return bool(_RETAIL.fullmatch(code)) and _check_digit_holds(code)


def has_wrong_check_digit(barcode: str) -> bool:
    """Whether this has the length of an EAN or a UPC, but cannot be one."""
    code = _in_full(barcode)
    return bool(_PRINTED.fullmatch(code)) and not _check_digit_holds(code)


def _in_full(barcode: str) -> str:
    """Removes the spacing, and expands a UPC-E, which is a UPC-A with zeros left out."""
    code = _SPACING.sub("", fold(barcode))
    match = _UPC_E.fullmatch(code)
    if not match:
        return code
    body, mode, check = match.groups()
    if mode in "012":
        expanded = f"0{body[:2]}{mode}0000{body[2:]}{check}"
    elif mode in "34":
        gap = int(mode)
        expanded = f"0{body[:gap]}00000{body[gap:]}{check}"
    else:
        expanded = f"0{body}0000{mode}{check}"
    if _check_digit_holds(expanded):
        return expanded
    return code


def _check_digit_holds(digits: str) -> bool:
    """From the right, the digits weigh 1 and 3 in turn, and their sum is a multiple of 10."""
    from_the_right = [int(digit) for digit in reversed(digits)]
    total = sum(from_the_right[0::2]) + 3 * sum(from_the_right[1::2])
    return total % 10 == 0
