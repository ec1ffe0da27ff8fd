"""The puzzle form as the shelf loop uses it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from catalogue.forms.puzzle import PuzzleForm
from catalogue.jigsaw.labels import join_tags, split_tags
from catalogue.matching import barcode_key, has_wrong_check_digit
from catalogue.models import Puzzle, Status
from catalogue.models.known_cuts import KnownBox, known_box


@dataclass(frozen=True)
class ScannedBox:
    """What is known of the barcode of a puzzle that is being added."""

    puzzle: Puzzle
    barcode: str

    @property
    def key(self) -> str:
        return barcode_key(self.barcode)

    @property
    def is_mistyped(self) -> bool:
        return has_wrong_check_digit(self.barcode)

    @cached_property
    def known(self) -> KnownBox | None:
        return known_box(self.puzzle.owner_id, self.barcode)

    @cached_property
    def twin(self) -> Puzzle | None:
        """The owned or else wished-for puzzle that has this barcode already."""
        others = self.puzzle.owner.puzzles.exclude(pk=self.puzzle.pk).with_barcode(self.barcode)
        return others.owned().first() or others.filter(status=Status.WISHLIST).first()


class ShelfForm(PuzzleForm):
    """Starts from the `last` box's brand, count, place and status, and asks before a copy."""

    def __init__(
        self, data: QueryDict | None = None, *, last: Puzzle | None, **kwargs: Any
    ) -> None:
        self.last = last
        typed_barcode = data.get("barcode", "") if data else ""
        self.scanned = ScannedBox(kwargs["instance"], typed_barcode)
        if data and self.scanned.known:
            data = self._asking_to_fill_from(self.scanned.known, data)
        super().__init__(data, initial=self._carried(), **kwargs)

        self.fields["title"].required = True
        self.fields["title"].widget.attrs["autofocus"] = False
        self.fields["barcode"].widget.attrs |= {
            "hx-get": reverse("catalogue:shelf_check"),
            "hx-trigger": "input delay:200ms",
            "hx-target": "#scanned",
            "hx-swap": "outerHTML",
            "hx-sync": "this:replace",
        }

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if self.scanned.twin and not (self.is_copy or self.bought_wish):
            raise forms.ValidationError(_("Tick “Add another copy”, or skip this box."))
        wish = self.bought_wish
        if wish:
            # Joined here, so that the model's limits on their length are checked afterwards.
            cleaned["tags"] = join_tags(split_tags(f"{wish.tags}, {cleaned.get('tags', '')}"))
            cleaned["notes"] = f"{wish.notes}\n{cleaned.get('notes', '')}".strip()
        return cleaned

    @property
    def is_copy(self) -> bool:
        return self.data.get("copy") == self.scanned.key

    @property
    def bought_wish(self) -> Puzzle | None:
        """The wished-for puzzle that this box is, if "I bought it" was pressed."""
        twin = self.scanned.twin
        if twin and not twin.is_owned and "bought" in self.data and not self.is_copy:
            return twin
        return None

    def save(self, commit: bool = True) -> Puzzle:
        wish = self.bought_wish
        if wish is None:
            return super().save(commit)
        wish.refresh_from_db(from_queryset=Puzzle.objects.select_for_update())
        wish.take_bought_box(self.instance)
        wish.save()
        return wish

    def _carried(self) -> dict[str, object]:
        if self.last is None:
            return {}
        return {
            "brand": self.last.brand,
            "box_pieces": self.last.box_pieces or self.last.given_pieces,
            "place": self.last.place,
            "status": self.last.status,
        }

    def _asking_to_fill_from(self, known: KnownBox, data: QueryDict) -> QueryDict:
        """Returns the data with the request to fill its blanks from the known box.

        A brand or count carried over from the last box counts as a blank, unless the page has
        already shown what is known of this barcode and the user has kept them all the same.
        """
        data = data.copy()
        data["known_box"] = "on"
        if data.get("shown_barcode") == self.scanned.key:
            return data
        carried = self._carried()
        if known.brand and data.get("brand") == carried.get("brand"):
            data["brand"] = ""
        if known.box_pieces and data.get("boxPieces") == str(carried.get("box_pieces")):
            data["boxPieces"] = ""
        return data
