"""A file that is broken or past a limit is refused with its cause, and nothing is left of it."""

import zipfile

import pytest
from django.utils import translation

from catalogue.transfer import limits, wording
from catalogue.transfer.problems import Cause, Refusal, RefusedError
from tests.catalogue.transfer.support import (
    SAMPLES,
    document,
    numbered_rows,
    picture,
    previewed,
    stored_files,
    uploaded,
    zipped,
)

WORKBOOK = (SAMPLES / "workbook.xlsx").read_bytes()
EXPORT = document({"title": "Sea"})


def with_flag_for_encryption(archive):
    at = archive.index(b"PK\x01\x02") + 8
    return archive[:at] + b"\x01" + archive[at + 1 :]


BROKEN = {
    "empty": (b"", Refusal.EMPTY),
    "blank": (" \n,,\n", Refusal.EMPTY),
    "one line of prose": ("Dear all", Refusal.NO_ROWS),
    "picture": (picture(), Refusal.NOT_A_TABLE),
    "PDF": ("%PDF-1.7\ntitle\n", Refusal.NOT_A_TABLE),
    "web page": ("<html><table><td>Title", Refusal.NOT_A_TABLE),
    "UTF-16 cut short": ("title\nSea".encode("utf-16")[:-1], Refusal.WRONG_ENCODING),
    "open quote": ('title,pieces\n"Sea,500\nSky,300\n', Refusal.OPEN_QUOTE),
    "endless cell": ("title\n" + "x" * 200_000, Refusal.HUGE_CELL),
    "endless line": ("title,pieces\n" + "x," * 600_000, Refusal.HUGE_CELL),
    "too wide": ("title" + ",x" * limits.COLUMNS, Refusal.TOO_MANY_COLUMNS),
    "too long": (numbered_rows(limits.ROWS + 1), Refusal.TOO_MANY_ROWS),
    "endless blank lines": ("title" + "\n" * 2_000_001, Refusal.TOO_MANY_ROWS),
    "too heavy": (b"x" * (limits.TABLE_BYTES + 1), Refusal.TOO_LARGE),
    "workbook cut short": (WORKBOOK[:-200], Refusal.DAMAGED),
    "workbook of nonsense": (zipped({"xl/workbook.xml": "<"}), Refusal.DAMAGED),
    "old workbook of nonsense": (b"\xd0\xcf\x11\xe0" + bytes(600), Refusal.DAMAGED),
    "JSON cut short": (EXPORT[:-5], Refusal.BROKEN_JSON),
    "JSON with a tail": (EXPORT + "x", Refusal.BROKEN_JSON),
    "JSON under a comment": ("// Mine\n" + EXPORT, Refusal.BROKEN_JSON),
    "JSON nested deep": ("[" * 100_000, Refusal.BROKEN_JSON),
    "JSON with a deep value": ('[{"a": ' + "[" * 50 + "]" * 50 + "}]", Refusal.BROKEN_JSON),
    "JSON with a huge number": ('[{"pieces": ' + "9" * 5000 + "}]", Refusal.BROKEN_JSON),
    "someone else's JSON": ('{"items": []}', Refusal.FOREIGN_JSON),
    "later JSON": ('{"puzzles": [{"title": "Sea"}], "version": 2}', Refusal.NEWER_JSON),
    "endless solves": (document({"solves": [{}] * 5001}), Refusal.TOO_MANY_PARTS),
    "ZIP of other things": (zipped({"a.png": picture()}), Refusal.NOTHING_IN_ARCHIVE),
    "ZIP with a password": (with_flag_for_encryption(zipped({"a.csv": "x"})), Refusal.PASSWORD),
    "ZIP by bzip2": (zipped({"a.csv": "x"}, zipfile.ZIP_BZIP2), Refusal.ODD_COMPRESSION),
    "ZIP with a changed byte": (
        zipped({"puzzles.json": EXPORT}, zipfile.ZIP_STORED).replace(b"Sea", b"Sky"),
        Refusal.DAMAGED,
    ),
    **{
        f"ZIP with {name}": (zipped({"puzzles.json": EXPORT, name: "x"}), Refusal.UNSAFE_NAME)
        for name in ("../up.jpg", "photos/../../up.jpg", "/root.jpg", "C:\\x.jpg", "..\\up.jpg")
    },
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_bad_file_is_refused(case, user, settings, django_capture_on_commit_callbacks):
    data, refusal = BROKEN[case]
    with django_capture_on_commit_callbacks(execute=True), pytest.raises(RefusedError) as raised:
        previewed(user, data)
    assert raised.value.refusal is refusal
    assert "%(" not in wording.refusal(raised.value)
    assert (user.puzzles.count(), user.imports.count(), stored_files(settings)) == (0, 0, [])


@pytest.mark.parametrize(
    ("limit", "data", "refusal"),
    [
        ("UNPACKED_BYTES", WORKBOOK, Refusal.TOO_LARGE_UNPACKED),
        ("UNPACKED_BYTES", zipped({"puzzles.json": EXPORT}), Refusal.TOO_LARGE_UNPACKED),
        ("UNPACKED_BYTES", EXPORT, Refusal.TOO_LARGE),
        ("TABLE_BYTES", WORKBOOK, Refusal.TOO_LARGE),
        ("TABLE_BYTES", zipped({"a.csv": numbered_rows(5)}), Refusal.TOO_LARGE),
        ("ARCHIVE_BYTES", zipped({"puzzles.json": EXPORT}), Refusal.TOO_LARGE),
        ("CELLS", numbered_rows(6), Refusal.TOO_MANY_CELLS),
        ("ROWS", document(*[{"title": "Sea"}] * 11), Refusal.TOO_MANY_ROWS),
    ],
    ids=lambda value: value if isinstance(value, Refusal) else "",
)
def test_each_limit_holds_for_each_kind_of_file(limit, data, refusal, user, monkeypatch):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(RefusedError) as raised:
        uploaded(user, data)
    assert raised.value.refusal is refusal


def test_a_table_right_at_the_limit_is_taken_with_its_title_and_total(user, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 10)
    assert previewed(user, f"My list\n{numbered_rows(10)}Total,5000\n").added == 10


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_problem_has_a_sentence_of_its_own(language):
    values = dict.fromkeys(["line", "limit", "sheet", "sheets", "cell", "name", "encoding"], 7)
    with translation.override(language):
        refusals = {wording.refusal(RefusedError(why, version=2, **values)) for why in Refusal}
        notices = {wording.notice(cause, "text", "detail") for cause in Cause}
    assert (len(refusals), len(notices)) == (len(Refusal), len(Cause))
