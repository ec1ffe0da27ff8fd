"""Whatever a collection holds comes back from its export."""

import io
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.db import transaction
from django.utils import timezone, translation
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from catalogue.jigsaw.facts import Fact
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.labels import join_tags, split_tags
from catalogue.models import CheckMethod, GridSource, Loan, Photo, Puzzle, Sitting, Solve, Status
from catalogue.photos.storage import add_photo
from catalogue.transfer.problems import Cause
from tests.catalogue.transfer.support import causes, counts, export, imported, picture

AWKWARD = [
    *(
        "=1+1",
        "'=1+1",
        "-",
        "+33",
        "@home",
        "4/3",
        "3-4",
        "007",
        "'007",
        '"',
        "1e5",
        "TRUE",
        "No",
        "Total",
        "n/a",
    ),
    *('a "b", c; d', "<r>x</r>", "_x000D_", "a\r\nb\rc\n\td", "ForÃªt", "e\u0301\xa0\x1b[0m😀"),
]


def texts(longest=30):
    anything = st.text(st.characters(codec="utf-8", exclude_characters="\x00"), max_size=longest)
    return (st.sampled_from(AWKWARD) | anything).map(str.strip)


def amounts(least, most):
    return st.none() | st.decimals(Decimal(least), Decimal(most), places=2)


@st.composite
def facts(draw):
    grid = Grid(draw(st.integers(1, 300)), draw(st.integers(1, 300)))
    ratios = [f"{grid.columns}:{grid.rows}", f"{grid.columns}/{grid.rows}"]
    ratios += [f"{grid.columns / grid.rows:.{places}f}".replace(".", mark) for places, mark in
               ((4, ","), (12, "."))]  # fmt: skip
    values = {fact.attribute: fact.of(grid) for fact in draw(st.sets(st.sampled_from(Fact)))}
    if "aspect_ratio" in values:
        values["aspect_ratio"] = draw(st.sampled_from(ratios))
    return values


DAYS = st.dates(date(1800, 1, 1), date(2100, 1, 1))
DETAILS = st.fixed_dictionaries(
    {
        **dict.fromkeys(["title", "brand", "artist", "place", "notes"], texts()),
        "barcode": texts() | st.text("0123456789", min_size=8, max_size=14),
        "tags": st.lists(texts(), max_size=3).map(lambda t: join_tags(split_tags(join_tags(t)))),
        "status": st.sampled_from(Status.values),
        "irregular": st.booleans(),
        "grid_source": st.sampled_from(GridSource.values),
        "box_pieces": st.none() | st.integers(1, 1_000_000),
        "missing_pieces": st.none() | st.integers(0, 1_000_000),
        "checked_on": st.none() | DAYS,
        "check_method": st.sampled_from(["", *CheckMethod.values]),
        "rating": st.none() | st.integers(1, 5),
        "acquired": st.none() | DAYS,
        "price": amounts("0", "99999999.99"),
        "width": amounts("0.1", "9999.99"),
        "height": amounts("0.1", "9999.99"),
    }
)
SOLVES = st.lists(
    st.tuples(st.none() | DAYS, st.none() | st.integers(1, 10**7), texts()), max_size=3
)
LOANS = st.lists(st.tuples(texts().filter(bool), DAYS, st.booleans()), max_size=2)
COLOURS = st.lists(st.sampled_from(["teal", "red", "navy"]), max_size=2, unique=True)
COLLECTIONS = st.lists(st.tuples(facts(), DETAILS, SOLVES, LOANS, COLOURS), min_size=1, max_size=6)
FIELDS = ["title", "brand", "artist", "place", "notes", "barcode"]
EVERY_AWKWARD_TEXT = [({}, dict.fromkeys(FIELDS, text), [], [], []) for text in ["", *AWKWARD]]


def store(owner, typed, details, solves, loans, colours):
    puzzle = Puzzle.objects.create(owner=owner, **typed, **details)
    for finished, seconds, companions in solves:
        puzzle.solves.create(finished=finished, seconds=seconds, companions=companions)
    for number, (borrower, lent, has_term) in enumerate(loans):
        later = lent + timedelta(days=9)
        due, returned = (later if has_term else None), (later if number else None)
        puzzle.loans.create(borrower=borrower, lent=lent, due=due, returned=returned)
    for colour in colours:
        puzzle.start_stopwatch()
        if colour != "red":
            puzzle.pause_stopwatch()
        add_photo(puzzle, io.BytesIO(picture(colour)))


def columns_of(row):
    """Straight from the models, so that a field which the export forgets fails the test."""
    own = {"id", "owner", "puzzle", "image", "thumbnail", "stored_bytes"}
    own |= {"earlier_status"}
    values = {f.name: getattr(row, f.name) for f in row._meta.fields if f.name not in own}
    if isinstance(row, Photo):
        with row.image.open() as file:
            values["bytes"] = file.read()
    return values


def snapshot(owner, parts):
    return [
        [columns_of(puzzle), *([*map(columns_of, m.objects.filter(puzzle=puzzle))] for m in parts)]
        for puzzle in owner.puzzles.order_by("pk")
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file_format", "language", "parts"),
    [
        ("csv", "en", ()),
        ("csv", "fr", ()),
        ("xlsx", "en", ()),
        ("json", "en", (Solve, Sitting, Loan)),
        ("zip", "fr", (Solve, Sitting, Loan, Photo)),
    ],
    ids=["csv", "French csv", "xlsx", "json", "zip"],
)
@settings(
    max_examples=6, phases=[Phase.explicit, Phase.generate], suppress_health_check=list(HealthCheck)
)
@example(collection=EVERY_AWKWARD_TEXT)
@given(collection=COLLECTIONS)
def test_an_export_loses_nothing_and_changes_nothing_where_it_came_from(
    file_format, language, parts, user, stranger, collection
):
    with transaction.atomic(), translation.override(language):
        for puzzle in collection:
            store(user, *puzzle)
        data = export(user, file_format)

        assert set(causes(imported(stranger, data))) <= {Cause.KEPT_AS_EXPORTED}
        assert snapshot(stranger, parts) == snapshot(user, parts)
        assert counts(imported(user, data)) == (0, 0, len(collection))
        transaction.set_rollback(True)


def test_a_confirmed_time_or_sitting_stays_confirmed_and_no_other_becomes_so(user, stranger):
    puzzle = user.puzzles.create(title="Sea", pieces=1000, status="in_progress")
    for seconds, checked_seconds in ((60, 60), (70, None), (80, 60)):
        puzzle.solves.create(seconds=seconds, checked_seconds=checked_seconds)
    for days_ago in (5, 3):
        started = timezone.now() - timedelta(days_ago)
        ended = started + timedelta(hours=9)
        puzzle.sittings.create(started=started, ended=ended, is_checked=days_ago == 5)
    assert causes(imported(stranger, export(user, "json"))) == []
    copy = stranger.puzzles.get()
    assert [solve.is_doubtful for solve in copy.solves.all()] == [False, True, True]
    assert [sitting.looks_forgotten for sitting in copy.sittings.all()] == [False, True]
    assert copy.notes == ""
