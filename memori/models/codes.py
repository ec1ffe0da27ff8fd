"""The random codes of rooms and homework: one for the URL, and a shorter one to type."""

from django.utils.crypto import get_random_string

# With no vowels a code spells no word. Characters that look alike are left out too.
ALPHABET = "bcdfghjkmnpqrstvwxz23456789"
URL_CODE_LENGTH = 10
ROOM_CODE_LENGTH = 6
# Longer than a room's, so that the two never clash, and because it stays valid for weeks.
HOMEWORK_CODE_LENGTH = 8


def url_code() -> str:
    return get_random_string(URL_CODE_LENGTH, ALPHABET)


def join_code(length: int) -> str:
    return get_random_string(length, ALPHABET).upper()
