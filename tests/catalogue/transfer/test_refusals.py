"""A file that is broken or past a limit is refused with its cause, and nothing is left of it."""

import zipfile

import pytest
from django.utils import translation

from catalogue.parsing import Problem
from catalogue.transfer import limits, wording
from catalogue.transfer.problems import Cause, Reason
from config.kit.errors import RefusedError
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
    "empty": (b"", Reason.EMPTY),
    "blank": (" \n,,\n", Reason.EMPTY),
    "one line of prose": ("Dear all", Reason.NO_ROWS),
    "picture": (picture(), Reason.NOT_A_TABLE),
    "PDF": ("%PDF-1.7\ntitle\n", Reason.NOT_A_TABLE),
    "web page": ("<html><table><td>Title", Reason.NOT_A_TABLE),
    "UTF-16 cut short": ("title\nSea".encode("utf-16")[:-1], Reason.WRONG_ENCODING),
    "open quote": ('title,pieces\n"Sea,500\nSky,300\n', Reason.OPEN_QUOTE),
    "endless cell": ("title\n" + "x" * 200_000, Reason.HUGE_CELL),
    "endless line": ("title,pieces\n" + "x," * 600_000, Reason.HUGE_CELL),
    "too wide": ("title" + ",x" * limits.COLUMNS, Reason.TOO_MANY_COLUMNS),
    "too long": (numbered_rows(limits.ROWS + 1), Reason.TOO_MANY_ROWS),
    "endless blank lines": ("title" + "\n" * 2_000_001, Reason.TOO_MANY_ROWS),
    "too heavy": (b"x" * (limits.TABLE_BYTES + 1), Reason.TOO_LARGE),
    "workbook cut short": (WORKBOOK[:-200], Reason.DAMAGED),
    "workbook of nonsense": (zipped({"xl/workbook.xml": "<"}), Reason.DAMAGED),
    "old workbook of nonsense": (b"\xd0\xcf\x11\xe0" + bytes(600), Reason.DAMAGED),
    "JSON cut short": (EXPORT[:-5], Reason.BROKEN_JSON),
    "JSON with a tail": (EXPORT + "x", Reason.BROKEN_JSON),
    "JSON under a comment": ("// Mine\n" + EXPORT, Reason.BROKEN_JSON),
    "JSON nested deep": ("[" * 100_000, Reason.BROKEN_JSON),
    "JSON with a deep value": ('[{"a": ' + "[" * 50 + "]" * 50 + "}]", Reason.BROKEN_JSON),
    "JSON with a huge number": ('[{"pieces": ' + "9" * 5000 + "}]", Reason.BROKEN_JSON),
    "JSON with a puzzle too large": (document({"notes": "n" * 3_000_000}), Reason.BROKEN_JSON),
    "someone else's JSON": ('{"items": []}', Reason.FOREIGN_JSON),
    "later JSON": ('{"puzzles": [{"title": "Sea"}], "version": 4}', Reason.NEWER_JSON),
    "endless solves": (document({"solves": [{}] * 5001}), Reason.TOO_MANY_PARTS),
    "ZIP of other things": (zipped({"a.png": picture()}), Reason.NOTHING_IN_ARCHIVE),
    "ZIP with a password": (with_flag_for_encryption(zipped({"a.csv": "x"})), Reason.PASSWORD),
    "ZIP by bzip2": (zipped({"a.csv": "x"}, zipfile.ZIP_BZIP2), Reason.ODD_COMPRESSION),
    "ZIP with a changed byte": (
        zipped({"puzzles.json": EXPORT}, zipfile.ZIP_STORED).replace(b"Sea", b"Sky"),
        Reason.DAMAGED,
    ),
    **{
        f"ZIP with {name}": (zipped({"puzzles.json": EXPORT, name: "x"}), Reason.UNSAFE_NAME)
        for name in ("../up.jpg", "photos/../../up.jpg", "/root.jpg", "C:\\x.jpg", "..\\up.jpg")
    },
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_bad_file_is_refused(case, user, settings, django_capture_on_commit_callbacks):
    data, refusal = BROKEN[case]
    with django_capture_on_commit_callbacks(execute=True), pytest.raises(RefusedError) as raised:
        previewed(user, data)
    assert raised.value.reason is refusal
    assert "%(" not in wording.refusal(raised.value)
    assert (user.puzzles.count(), user.imports.count(), stored_files(settings)) == (0, 0, [])


@pytest.mark.parametrize(
    ("limit", "data", "refusal"),
    [
        ("UNPACKED_BYTES", WORKBOOK, Reason.TOO_LARGE_UNPACKED),
        ("UNPACKED_BYTES", zipped({"puzzles.json": EXPORT}), Reason.TOO_LARGE_UNPACKED),
        ("UNPACKED_BYTES", EXPORT, Reason.TOO_LARGE),
        ("TABLE_BYTES", WORKBOOK, Reason.TOO_LARGE),
        ("TABLE_BYTES", zipped({"a.csv": numbered_rows(5)}), Reason.TOO_LARGE),
        ("ARCHIVE_BYTES", zipped({"puzzles.json": EXPORT}), Reason.TOO_LARGE),
        ("CELLS", numbered_rows(6), Reason.TOO_MANY_CELLS),
        ("ROWS", document(*[{"title": "Sea"}] * 11), Reason.TOO_MANY_ROWS),
    ],
    ids=lambda value: value if isinstance(value, Reason) else "",
)
def test_each_limit_holds_for_each_kind_of_file(limit, data, refusal, user, monkeypatch):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(RefusedError) as raised:
        uploaded(user, data)
    assert raised.value.reason is refusal


def test_a_table_right_at_the_limit_is_taken_with_its_title_and_total(user, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 10)
    assert previewed(user, f"My list\n{numbered_rows(10)}Total,5000\n").added == 10


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_problem_has_a_sentence_of_its_own(language):
    values = dict.fromkeys(["line", "limit", "sheet", "sheets", "cell", "name", "encoding"], 7)
    with translation.override(language):
        refusals = {
            wording.refusal(RefusedError(why, version=3, latest=2, **values)) for why in Reason
        }
        notices = {wording.notice(cause, "text", "detail") for cause in Cause}
        assert all("text" in wording.notice(problem, "text", "") for problem in Problem)
    assert (len(refusals), len(notices)) == (len(Reason), len(Cause))
