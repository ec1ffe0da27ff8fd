"""All that was learnt of a file apart from its entries. It is saved between steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from catalogue.transfer.problems import Notice
from catalogue.transfer.reading.columns import Column
from catalogue.transfer.reading.grid import Choices


@dataclass(frozen=True)
class Layout:
    columns: list[Column] = field(default_factory=list)
    found: Choices = field(default_factory=Choices)
    sheets: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    # Where the paths of photos start from, if the file is a ZIP of ours.
    photo_folder: str | None = None

    @property
    def undecided_dates(self) -> list[Column]:
        return [column for column in self.columns if column.needs_date_order]

    def to_json(self) -> dict[str, Any]:
        columns = [column.to_json() for column in self.columns]
        return vars(self) | {"columns": columns, "found": vars(self.found)}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        return cls(
            columns=[Column.from_json(column) for column in saved.get("columns", ())],
            found=Choices(**saved.get("found", {})),
            sheets=saved.get("sheets", []),
            notices=[Notice(*notice) for notice in saved.get("notices", ())],
            photo_folder=saved.get("photo_folder"),
        )
