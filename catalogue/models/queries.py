"""Finding puzzles, counting them, and changing many at once in a few statements."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from django.apps import apps
from django.db import connection, models, transaction
from django.db.models import Count, Exists, F, Min, OuterRef, Q, Sum, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from catalogue.jigsaw import labels
from catalogue.matching import barcode_key, name_key, search_words
from catalogue.models.details import MAX_TAGS_LENGTH, NOT_OWNED, Status, private_text, public_text
from catalogue.wording import Reason
from config.kit.errors import RefusedError
from config.kit.text import fold

if TYPE_CHECKING:
    from catalogue.models import Puzzle  # noqa: F401

MAX_SEARCH_WORDS = 12
# A search for "cocacola" finds "Coca-Cola". A shorter word would be found across unrelated words.
_SHORTEST_RUN_TOGETHER = 6
# At four parameters a row, this is within SQLite's limit of 32,766 for a statement.
_REWRITTEN_AT_ONCE = 5000


class Kind(NamedTuple):
    """How many puzzles have one number of pieces and one format. Either may be unknown."""

    pieces: int | None
    format: str
    puzzles: int


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    # Finding

    def public(self) -> Self:
        """Those that anyone may see without a link."""
        return self.filter(
            owner__collection__public=True, owner__collection__hidden=False, owner__is_active=True
        )

    def owned(self) -> Self:
        return self.exclude(status__in=NOT_OWNED)

    def at_hand(self) -> Self:
        """Those that are owned and not lent out."""
        return self.owned().exclude(pk__in=_parts("Loan").open().values("puzzle"))

    def completed_without_solve(self) -> Self:
        """A form, a bulk change or an import can complete a puzzle without recording a solve."""
        return self.filter(status=Status.COMPLETED, solves=None)

    def finished_in(self, year: int) -> Self:
        return self.filter(pk__in=_parts("Solve").filter(finished__year=year).values("puzzle"))

    def with_pieces_between(self, least: int, most: int) -> Self:
        """A box marked 1000 that holds 1,008 pieces is found by either count."""
        counts = (least, most)
        return self.filter(Q(shown_pieces__range=counts) | Q(box_pieces__range=counts))

    def with_barcode(self, barcode: str) -> Self:
        key = barcode_key(barcode)
        if not key:
            return self.none()
        return self.filter(barcode_key=key)

    def named(self, title: str, brand: str) -> Self:
        """Those of this title and brand, in any spelling. A blank title names none."""
        if not name_key(title):
            return self.none()
        return self.filter(title_key=name_key(title), brand_key=name_key(brand))

    def tagged(self, tag: str) -> Self:
        return self.filter(tag_keys__contains=labels.tag_keys([tag]))

    def holding(self, model: Any, pk: int) -> Self:
        """The puzzle that this solve, sitting, loan or photo belongs to, or this very puzzle."""
        if model is self.model:
            return self.filter(pk=pk)
        return self.filter(pk__in=model.objects.filter(pk=pk).values("puzzle"))

    def oldest_first(self) -> Self:
        return self.order_by("created_at", "pk")

    def newest_first(self) -> Self:
        return self.order_by("-created_at", "-pk")

    def newest_of_each(self, owner_ids: Iterable[int], count: int) -> Self:
        """Uses a subquery for each owner, because a window function would rank every puzzle."""
        wanted = Q(pk__in=[])
        for owner_id in owner_ids:
            wanted |= Q(pk__in=self.filter(owner=owner_id).newest_first().values("pk")[:count])
        return self.filter(wanted).newest_first()

    def search(self, text: str, *, private: bool) -> Self:
        """Those that hold every word. With `private`, notes, places and people count too."""
        tags, words = _split_search(text)
        found = Q()
        for tag in tags:
            found &= Q(tag_keys__contains=f",{tag}")
        if not words:
            return self.filter(found)

        people = self._people() if private else []
        every_word = Q()
        for word in words:
            has_word = _shows(word)
            if private:
                has_word |= Q(private_text__contains=word) | _involves(word, people)
            every_word &= has_word
        return self.filter(found & (every_word | _is_spaced_otherwise(" ".join(words))))

    def _people(self) -> list[tuple[str, str, str]]:
        """Return the model, the field and the text of each borrower and companion.

        They are matched in Python, because SQLite cannot ignore accents.
        """
        people = []
        for model, field in ("Loan", "borrower"), ("Solve", "companions"):
            rows = self._own(model).exclude(**{field: ""})
            for name in rows.values_list(field, flat=True).distinct():
                people.append((model, field, name))
        return people

    def _own(self, model: str) -> Any:
        """The solves, sittings or loans of these puzzles.

        This starts from those rows, which are few. A join might go through every puzzle.
        """
        return _parts(model).filter(Exists(self.filter(pk=OuterRef("puzzle"))))

    # Counting

    def totals(self) -> dict[str, int]:
        """How many puzzles and pieces there are: in all, and without those wished for or gone."""
        is_owned = ~Q(status__in=NOT_OWNED)
        return self.aggregate(
            all_puzzles=Count("*"),
            all_pieces=Sum("shown_pieces", default=0),
            owned_puzzles=Count("pk", filter=is_owned),
            owned_pieces=Sum("shown_pieces", filter=is_owned, default=0),
        )

    def totals_by_owner(self) -> dict[int, tuple[int, int]]:
        """The number of puzzles and of pieces, by owner's id."""
        rows = self.values_list("owner").annotate(Count("pk"), total=Sum("shown_pieces", default=0))
        return {owner_id: (puzzles, pieces) for owner_id, puzzles, pieces in rows}

    def count_by(self, field: str) -> dict[Any, int]:
        return dict(self.order_by().values_list(field).annotate(Count("pk")))

    def count_by_kind(self) -> list[Kind]:
        rows = self.order_by().values_list("shown_pieces", "known_format").annotate(Count("pk"))
        return [Kind(*row) for row in rows]

    def count_by_brand(self) -> list[tuple[str, int]]:
        """Each brand in one of its spellings, the commonest first."""
        brands = self.values("brand_key").annotate(name=Min("brand"), count=Count("*"))
        return list(brands.order_by("-count", "brand_key").values_list("name", "count"))

    def spellings(self, field: str) -> list[str]:
        """The texts in a field, sorted, with one spelling of each."""
        texts = self.order_by().values_list(field, flat=True).distinct()
        return sorted_once(texts, key=name_key if field == "brand" else fold)

    def usual_brands(self) -> dict[str, str]:
        """The spelling that a brand already has, by its `name_key`."""
        return {name_key(brand): brand for brand in self.spellings("brand")}

    def tag_names(self) -> list[str]:
        tag_lists = self.order_by().values_list("tags", flat=True).distinct()
        tags = set(",".join(tag_lists).split(","))
        return sorted_once(tag.strip() for tag in tags)

    # Changing the status. The rules are listed in puzzle.py. Each returns how many it changed.

    def lock(self) -> list[int]:
        """Lock these puzzles until the transaction ends, and return their ids."""
        # Always in one order, so that two bulk changes cannot deadlock.
        locked = self.select_for_update(of=["self"]).order_by("pk")
        return list(locked.values_list("pk", flat=True))

    @transaction.atomic
    def set_status(self, status: str) -> int:
        """Give them the status that their owner chose. No solve that this records has a date."""
        changing = self.exclude(status=status)
        if not changing.lock():
            return 0
        if status != Status.IN_PROGRESS:
            changing.pause_stopwatches()
        if status == Status.COMPLETED:
            changing.turn_sittings_into_solves()
        if status == Status.GONE:
            changing.record_missing_solves()
        return changing.update(status=status, earlier_status="", updated_at=timezone.now())

    def pause_stopwatches(self) -> int:
        running = self._own("Sitting").filter(ended=None)
        return int(running.update(ended=Greatest("started", Value(timezone.now()))))

    def turn_sittings_into_solves(self) -> int:
        """Replace each puzzle's sittings with one undated solve that has their time."""
        sittings = self._own("Sitting")
        solves = _parts("Solve")
        made = solves.bulk_create(
            solves.model(puzzle_id=puzzle_id, seconds=seconds)
            for puzzle_id, seconds in sittings.seconds_by_puzzle().items()
        )
        sittings.delete()
        return len(made)

    def record_missing_solves(self) -> int:
        """Store an undated solve where only the status tells of one, before the status changes."""
        solves = _parts("Solve")
        ids = self.completed_without_solve().values_list("pk", flat=True)
        return len(solves.bulk_create(solves.model(puzzle_id=puzzle_id) for puzzle_id in ids))

    def mark_changed(self) -> None:
        """Call it for a solve or a loan, so that an older export does not undo the change."""
        self.update(updated_at=timezone.now())

    def reopen_unsolved(self) -> int:
        """Call it after deleting solves. A puzzle that has none left is no longer completed."""
        self.mark_changed()
        unsolved = self.completed_without_solve()
        count = unsolved.filter(sittings__isnull=False).update(status=Status.IN_PROGRESS)
        count += unsolved.exclude(earlier_status=Status.COMPLETED).restore_status()
        return count + unsolved.set_status(Status.WAITING)

    def restore_unstarted(self) -> int:
        """Call it after deleting sittings. It undoes a start of which no sitting is left."""
        return self.filter(status=Status.IN_PROGRESS, sittings=None).restore_status()

    def restore_status(self) -> int:
        """Go back to the status from before the stopwatch or a solve changed it, if they did."""
        return self.exclude(earlier_status="").update(
            status=F("earlier_status"), earlier_status="", updated_at=timezone.now()
        )

    # Other changes in bulk. Each returns how many puzzles it changed.

    def set_place(self, place: str) -> int:
        def placed(notes: str) -> dict[str, str]:
            return {"place": place, "private_text": private_text(place, notes)}

        return self.exclude(place=place)._rewrite(["notes"], placed)

    def set_brand(self, brand: str) -> int:
        key = name_key(brand)

        def branded(title: str, artist: str, barcode: str) -> dict[str, str]:
            text = public_text(title, brand, artist, barcode)
            return {"brand": brand, "brand_key": key, "public_text": text}

        return self.exclude(brand=brand)._rewrite(["title", "artist", "barcode_key"], branded)

    def add_tags(self, added: str) -> int:
        return self.retag(lambda tags: [*tags, *labels.split_tags(added)])

    def remove_tags(self, removed: str) -> int:
        keys = {fold(tag) for tag in labels.split_tags(removed)}
        return self.retag(lambda tags: [tag for tag in tags if fold(tag) not in keys])

    def retag(self, change: Callable[[list[str]], list[str]]) -> int:
        """Raises RefusedError, and changes none, if one puzzle's tags would no longer fit."""

        @cache
        def retagged(stored: str) -> dict[str, str]:
            old = labels.split_tags(stored)
            new = labels.split_tags(labels.join_tags(change(old)))
            if new == old:
                return {}
            if len(labels.join_tags(new)) > MAX_TAGS_LENGTH:
                raise RefusedError(Reason.TOO_MANY_TAGS)
            return {"tags": labels.join_tags(new), "tag_keys": labels.tag_keys(new)}

        return self._rewrite(["tags"], retagged)

    @transaction.atomic
    def _rewrite(self, read: Sequence[str], change: Callable[..., dict[str, str]]) -> int:
        """Call `change` with the `read` columns of each puzzle, and store what it returns."""
        stored = self.select_for_update(of=["self"]).order_by("pk").values_list("pk", *read)
        rows = []
        columns: list[str] = []
        for puzzle_id, *old in stored:
            new = change(*old)
            if new:
                columns = list(new)
                rows.append((puzzle_id, *new.values()))
        for start in range(0, len(rows), _REWRITTEN_AT_ONCE):
            _update(self.model._meta.db_table, columns, rows[start : start + _REWRITTEN_AT_ONCE])
        return len(rows)

    @transaction.atomic
    def discard(self) -> int:
        """Delete these puzzles, once any request that is adding to one of them has finished."""
        self.lock()
        _total, by_model = self.only("owner").delete()
        return by_model.get(self.model._meta.label, 0)


def sorted_once(texts: Iterable[str], key: Callable[[str], str] = fold) -> list[str]:
    """Sort texts by `key`, and keep one of those that have the same. Blanks are left out."""
    by_key: dict[str, str] = {}
    for text in sorted(texts):
        by_key.setdefault(key(text), text)
    by_key.pop("", None)
    return [by_key[folded] for folded in sorted(by_key)]


def _parts(model: str) -> Any:
    """All the rows of Solve, Sitting or Loan. Their modules import this one."""
    return apps.get_model("catalogue", model).objects.order_by()


def _split_search(text: str) -> tuple[list[str], list[str]]:
    """Return the hashtags of a search, and its other words. "#2" is a number."""
    tags = []
    rest = []
    for word in text.split():
        name = fold(word.lstrip("#"))
        if word.startswith("#") and name and not name.isdecimal():
            tags.append(name)
        else:
            rest.append(word)
    return tags[:MAX_SEARCH_WORDS], search_words(" ".join(rest))[:MAX_SEARCH_WORDS]


def _shows(word: str) -> Q:
    """Whether a word is in what visitors may see."""
    found = Q(public_text__contains=word) | Q(tag_keys__contains=word)
    # Barcodes are stored for matching without their leading zeros.
    if word.startswith("0") and word.isdecimal():
        found |= Q(barcode_key__startswith=barcode_key(word))
    return found


def _involves(word: str, people: Iterable[tuple[str, str, str]]) -> Q:
    """Whether a word is in the name of a borrower or a companion."""
    names: dict[tuple[str, str], list[str]] = {}
    for model, field, name in people:
        if word in fold(name):
            names.setdefault((model, field), []).append(name)
    found = Q()
    for (model, field), matching in names.items():
        found |= Q(pk__in=_parts(model).filter(**{f"{field}__in": matching}).values("puzzle"))
    return found


def _is_spaced_otherwise(text: str) -> Q:
    """Whether the whole search is a barcode, a title or a brand, bar its spaces and hyphens."""
    code = barcode_key(text)
    if code.isdecimal():
        return Q(barcode_key__startswith=code)
    key = name_key(text)
    if len(key) < _SHORTEST_RUN_TOGETHER:
        return Q(title_key=key) | Q(brand_key=key)
    return Q(title_key__contains=key) | Q(brand_key=key)


def _update(table: str, columns: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> None:
    """Store rows of an id and one value for each column, in one statement.

    `bulk_update` builds a CASE branch for each value, which is far slower for thousands of rows.
    Both databases name the columns of VALUES column1, column2 and so on.
    """
    assignments = ", ".join(f"{name} = new.column{at}" for at, name in enumerate(columns, start=2))
    row_marks = "(" + ", ".join(["%s"] * len(rows[0])) + ")"
    values = ", ".join([row_marks] * len(rows))
    parameters = [connection.ops.adapt_datetimefield_value(timezone.now())]
    for row in rows:
        parameters.extend(row)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {table} SET {assignments}, updated_at = %s "  # noqa: S608
            f"FROM (VALUES {values}) AS new WHERE id = new.column1",
            parameters,
        )
