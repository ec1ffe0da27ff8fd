"""Finding puzzles, and changing many at once in a few statements."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Self

from django.apps import apps
from django.db import connection, models, transaction
from django.db.models import Count, Exists, OuterRef, Q, Sum, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from catalogue.jigsaw import labels
from catalogue.models.details import (
    KEY_LENGTH,
    MAX_TAGS_LENGTH,
    NOT_OWNED,
    Status,
    private_text,
    public_text,
)
from catalogue.wording import Reason
from config.kit.errors import RefusedError
from config.kit.text import fold

if TYPE_CHECKING:
    from catalogue.models import Puzzle  # noqa: F401

MAX_SEARCH_WORDS = 12
# Within SQLite's limit on the parameters of one statement.
_DELETED_AT_ONCE = 20_000


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def visible_to(self, user_id: int | None) -> Self:
        """A user's own, and those of public collections. A link's key opens more."""
        shared = Q(
            owner__collection__public=True, owner__collection__hidden=False, owner__is_active=True
        )
        return self.filter(shared | Q(owner=user_id) if user_id else shared)

    def owned(self) -> Self:
        return self.exclude(status__in=NOT_OWNED)

    def oldest_first(self) -> Self:
        return self.order_by("created_at", "pk")

    def newest_first(self) -> Self:
        return self.order_by("-created_at", "-pk")

    def search(self, text: str, *, private: bool) -> Self:
        """Those that hold every word. With `private`, notes, places and borrowers count too."""
        words = fold(text).split()[:MAX_SEARCH_WORDS]
        loans = self._loans() if private and words else []
        every_word = Q()
        for word in words:
            found = _shows(word)
            if private:
                found |= Q(private_text__contains=word)
            if lent := {key for key, borrower in loans if word in borrower}:
                found |= Q(pk__in=lent)
            every_word &= found
        code = labels.barcode_key(text)
        if code.isdecimal() and words != [code]:
            every_word |= Q(barcode_key__startswith=code)
        return self.filter(every_word)

    def _loans(self) -> list[tuple[int, str]]:
        """Each loan's puzzle and folded borrower, since SQLite cannot fold accents itself."""
        loans = apps.get_model("catalogue.Loan").objects.order_by()
        of_these = loans.filter(Exists(self.filter(pk=OuterRef("puzzle"))))
        return [(key, fold(name)) for key, name in of_these.values_list("puzzle", "borrower")]

    def with_barcode(self, barcode: str) -> Self:
        key = labels.barcode_key(barcode)
        return self.filter(barcode_key=key) if key else self.none()

    def named(self, title: str, brand: str) -> Self:
        """Those of this title and brand, whatever their case and accents."""
        title_key, brand_key = fold(title)[:KEY_LENGTH], fold(brand)[:KEY_LENGTH]
        return self.filter(title_key=title_key, brand_key=brand_key) if title_key else self.none()

    def tagged(self, tag: str) -> Self:
        return self.filter(tag_keys__contains=labels.tag_keys([tag]))

    def totals(self) -> dict[str, int]:
        pieces = Sum("shown_pieces", default=0)
        return self.aggregate(puzzles=Count("*"), piece_total=pieces)

    def spellings(self, field: str) -> list[str]:
        """The texts in a field, sorted. Of those that differ only by case or accents, one."""
        return sorted_once(self.order_by().values_list(field, flat=True).distinct())

    def usual_brands(self) -> dict[str, str]:
        """By folded name, the spelling that a new puzzle of that brand takes."""
        return {fold(brand): brand for brand in self.spellings("brand")}

    def tag_names(self) -> list[str]:
        sets = self.order_by().values_list("tags", flat=True).distinct()
        return sorted_once({tag.strip() for tag in set(",".join(sets).split(","))})

    # Each of the following says how many puzzles it changed.

    def pause_stopwatches(self) -> int:
        running = apps.get_model("catalogue.Sitting").objects.filter(ended=None)
        of_these = running.filter(Exists(self.filter(pk=OuterRef("puzzle"))))
        return int(of_these.update(ended=Greatest("started", Value(timezone.now()))))

    @transaction.atomic
    def set_status(self, status: str) -> int:
        """A stopwatch runs only while its puzzle is in progress."""
        if status != Status.IN_PROGRESS:
            self.pause_stopwatches()
        return self.exclude(status=status).update(status=status, updated_at=timezone.now())

    def reopen_unsolved(self) -> int:
        """After solves are deleted, a completed puzzle that has none left is to be done again."""
        unsolved = self.filter(status=Status.COMPLETED, solves=None)
        begun = unsolved.filter(sittings__isnull=False).set_status(Status.IN_PROGRESS)
        return begun + unsolved.set_status(Status.WAITING)

    def set_place(self, place: str) -> int:
        return self.exclude(place=place)._rewrite(
            ["notes"], lambda notes: {"place": place, "private_text": private_text(place, notes)}
        )

    def set_brand(self, brand: str) -> int:
        key = fold(brand)[:KEY_LENGTH]

        def branded(title: str, artist: str, barcode_key: str) -> dict[str, str]:
            text = public_text(title, brand, artist, barcode_key)
            return {"brand": brand, "brand_key": key, "public_text": text}

        return self.exclude(brand=brand)._rewrite(["title", "artist", "barcode_key"], branded)

    def add_tags(self, added: str) -> int:
        return self.retag(lambda tags: [*tags, *labels.split_tags(added)])

    def remove_tags(self, removed: str) -> int:
        keys = {fold(tag) for tag in labels.split_tags(removed)}
        return self.retag(lambda tags: [tag for tag in tags if fold(tag) not in keys])

    def retag(self, change: Callable[[list[str]], list[str]]) -> int:
        """Refuses, and changes none, if one puzzle's tags would no longer fit."""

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
        """One prepared statement for all, where `bulk_update` would take seconds to compile."""
        stored = self.select_for_update(of=["self"]).order_by("pk").values_list("pk", *read)
        changes = {key: new for key, *old in stored if (new := change(*old))}
        if changes:
            columns = [*next(iter(changes.values())), "updated_at"]
            assignments = ", ".join(f"{column} = %s" for column in columns)
            now = connection.ops.adapt_datetimefield_value(timezone.now())
            rows: list[Any] = [(*new.values(), now, key) for key, new in changes.items()]
            with connection.cursor() as cursor:
                table = self.model._meta.db_table
                cursor.executemany(f"UPDATE {table} SET {assignments} WHERE id = %s", rows)  # noqa: S608
        return len(changes)

    @transaction.atomic
    def discard(self) -> int:
        """Delete these with all that belongs to them. `delete()` would load each one first."""
        locked = self.select_for_update(of=["self"]).order_by("pk")
        keys = list(locked.values_list("pk", flat=True))
        options = self.model._meta
        columns = [
            *(
                (part.field.model._meta.db_table, part.field.column)
                for part in options.related_objects
            ),
            (options.db_table, "id"),
        ]
        for start in range(0, len(keys), _DELETED_AT_ONCE):
            batch = keys[start : start + _DELETED_AT_ONCE]
            for photo in apps.get_model("catalogue.Photo").objects.filter(puzzle__in=batch):
                photo.delete_files_on_commit()
            marks = ", ".join(["%s"] * len(batch))
            with connection.cursor() as cursor:
                for table, column in columns:
                    cursor.execute(f"DELETE FROM {table} WHERE {column} IN ({marks})", batch)  # noqa: S608
        return len(keys)


def sorted_once(texts: Iterable[str]) -> list[str]:
    by_key = {fold(text): text for text in sorted(texts, reverse=True)}
    return [by_key[key] for key in sorted(by_key) if key]


def _shows(word: str) -> Q:
    """Whether a search word is in what visitors may see."""
    in_tags = f",{tag}" if word.startswith("#") and (tag := word.lstrip("#")) else word
    found = Q(public_text__contains=word) | Q(tag_keys__contains=in_tags)
    # Barcodes are stored for matching without their leading zeros.
    if word.startswith("0") and word.isdecimal():
        found |= Q(barcode_key__startswith=labels.barcode_key(word))
    return found
