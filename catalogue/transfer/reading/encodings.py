"""Finds the encoding of a text file."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from catalogue.transfer.problems import Refusal, RefusedError

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_LATIN = ("cp1252", "mac-roman", "cp850", "iso8859-15", "cp1250")
_OTHER_SCRIPTS = ("cp1251", "cp1253", "cp932", "gb18030", "cp949", "big5")
ENCODINGS = ("utf-8", "utf-16", *_LATIN, *_OTHER_SCRIPTS)

_SAMPLE_BYTES = 64 * 1024
_LOWER = "a-zß-öø-ÿœ"
_LETTER = f"A-ZÀ-ÖØ-ÞŒ{_LOWER}"
_RARE = "\x80-\x9f\ufffd‚ƒ„†‡ˆ‰‹›˜¢¤¦§¨ª¬¯±³µ¶¸¹¼¾ÐÞðþˇ˘˙˚˛˝\u2200-\u25ffﬁﬂ"
# What a wrong guess makes of accents: "For\x90t", "ŽtŽ", "No‘l", or a whole word of them.
_ODDITY = re.compile(
    rf"[{_RARE}]|[{_LOWER}][À-ÖØ-ÞŒŠŽŸ]|[{_LETTER}][‘“”•™¡¿©®£¥½][{_LETTER}]|[{_LOWER}][¡¿]|½[{_LOWER}]"
    r"|[À-ÖØ-öø-ſ]{4}|[^\x00-\x7f]{6}"
)
_WORD_WITH_HIGH_BYTE = re.compile(rb"[\x80-\xff]+")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_guess: bool = False


def decode(data: bytes, chosen: str = "") -> Decoded:
    encoding = chosen or unicode_encoding(data)
    try:
        decoded = Decoded(data.decode(encoding), encoding)
    except UnicodeError:
        if chosen or not encoding.startswith("utf-8"):
            _refuse_binary(data.decode(encoding, "replace"))
            raise RefusedError(Refusal.WRONG_ENCODING, encoding=encoding) from None
        decoded = _decode_legacy(data.removeprefix(codecs.BOM_UTF8))
    if decoded.encoding != "utf-8-sig":
        _refuse_binary(decoded.text)
    return decoded._replace(text=decoded.text.removeprefix("\ufeff"))


def unicode_encoding(data: bytes) -> str:
    """The encoding that the first bytes point to, or else UTF-8."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) * 4 > len(data[:400]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _refuse_binary(text: str) -> None:
    sample = text[:4096].replace("\x00", "")
    if len(_CONTROL.findall(sample)) * 30 > len(sample) or text.startswith(("%PDF", "{\\rtf")):
        raise RefusedError(Refusal.NOT_A_TABLE)


def _decode_legacy(data: bytes) -> Decoded:
    lines = data.splitlines(keepends=True)
    sample = b"".join(line for line in lines if not _is_utf8(line))[:_SAMPLE_BYTES]
    oddities = {name: len(_ODDITY.findall(sample.decode(name, "replace"))) for name in _LATIN}
    encoding = min(_LATIN, key=oddities.__getitem__)
    if _looks_like_another_script(sample) and (other := _detect(sample)):
        return Decoded(data.decode(other, "replace"), other, is_guess=True)
    # Line by line, because a file that two programs wrote to can be part UTF-8.
    text = "".join(
        line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines
    )
    return Decoded(text, encoding, is_guess=encoding != "cp1252" or oddities[encoding] > 0)


def _is_utf8(line: bytes) -> bool:
    with suppress(UnicodeError):
        line.decode()
        return True
    return False


def _looks_like_another_script(sample: bytes) -> bool:
    """Accents come in ones and twos, where other scripts fill whole words with high bytes."""
    runs = [len(run) for run in _WORD_WITH_HIGH_BYTE.findall(sample)]
    return sum(run for run in runs if run > 2) * 2 > sum(runs)


def _detect(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Slow to load, and seldom needed.

    best = from_bytes(sample, cp_isolation=list(_OTHER_SCRIPTS)).best()
    return best.encoding if best else None
