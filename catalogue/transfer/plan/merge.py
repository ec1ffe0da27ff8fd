"""Which cells of a record may change a stored puzzle. Imports no Django.

A cell that still has its mark was not edited. One that was edited is contested if the site has
changed it too. `site` is always the stored puzzle, as an export would give it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from catalogue.jigsaw.facts import Ratio
from catalogue.matching import name_key
from catalogue.transfer.fields import CHECK_TARGETS, GRID_TARGETS, Target
from catalogue.transfer.plan.marks import MARKED, comparable, mark
from catalogue.transfer.read.entries import Origin
from catalogue.transfer.read.records import Record, Value
from config.kit.text import fold

# Another program's file adds to these fields, so they are never in conflict.
ADDED_TO = (Target.TAGS, Target.NOTES)


@dataclass
class Merge:
    # The cells that would change something.
    values: dict[str, Value] = field(default_factory=dict)
    # Those that the user must pick.
    contested: set[str] = field(default_factory=set)
    # Those that correct what the same file had before, and so add to nothing.
    corrected: set[str] = field(default_factory=set)


def is_newer(record: Record, site: Mapping[str, Any]) -> bool:
    """Whether the file comes from another site, where the puzzle has been changed since."""
    exported_at = record.get(Target.UPDATED_AT)
    return bool(exported_at and exported_at > datetime.fromisoformat(site[Target.UPDATED_AT]))


def merge_by_id(record: Record, site: Mapping[str, Any], marks: Mapping[str, str]) -> Merge:
    """For a row that has the puzzle's id."""
    is_ours = record.entry.origin is Origin.OUR_EXPORT
    file_is_newer = is_newer(record, site)
    changed_at = datetime.fromisoformat(site[Target.UPDATED_AT])
    site_is_newer = changed_at > (record.get(Target.UPDATED_AT) or changed_at)
    merge = Merge()
    for name in record.values.keys() & MARKED:
        in_file = comparable(name, record.get(name))
        if in_file == comparable(name, site[name]):
            continue
        if not in_file and not is_ours:  # Only in our own export does a blank clear its field.
            continue
        if mark(name, in_file) == marks.get(name) and not file_is_newer:
            continue
        merge.values[name] = record.values[name]
        site_changed_it = site_is_newer
        if name in marks:
            site_changed_it = mark(name, site[name]) != marks[name]
        if site_changed_it and (is_ours or name not in ADDED_TO):
            merge.contested.add(name)
    together: set[str] = set()
    if is_ours and not marks and merge.values.keys() & GRID_TARGETS:
        # Only all the facts together tell an edited cell from one that followed from another.
        together |= GRID_TARGETS
    if file_is_newer and Target.MISSING_PIECES in merge.values:
        together.update(CHECK_TARGETS)
    for name in together & record.values.keys():
        merge.values[name] = record.values[name]
    return merge


def merge_by_name(record: Record, site: Mapping[str, Any], marks: Mapping[str, str]) -> Merge:
    """For a row that only resembles the puzzle. It fills blanks, and contests what differs."""
    merge = Merge()
    for name in record.values.keys() & MARKED:
        in_file = record.get(name)
        if _says_nothing_new(name, in_file, site) or mark(name, in_file) == marks.get(name):
            continue
        if mark(name, site[name]) == marks.get(name):
            merge.corrected.add(name)
        elif name == Target.STATUS and in_file == "waiting":
            continue  # Every puzzle starts as waiting, so the site's status is the later one.
        elif not _is_open_to_change(name, record, site):
            merge.contested.add(name)
        merge.values[name] = record.values[name]
    return merge


def _says_nothing_new(name: str, value: object, site: Mapping[str, Any]) -> bool:
    if isinstance(value, Ratio) and value.text == site[Target.TYPED_RATIO]:
        return True
    known = ["", fold(comparable(name, site[name]))]
    if name == Target.PIECES:
        known.append(comparable(name, site[Target.BOX_PIECES]))
    if name in (Target.TITLE, Target.BRAND) and value:
        return name_key(str(value)) == name_key(site[name])
    return fold(comparable(name, value)) in known


def _is_open_to_change(name: str, record: Record, site: Mapping[str, Any]) -> bool:
    if name == Target.STATUS:
        is_finish = record.get(name) == "completed" and bool(record.parts["solves"])
        return site[name] == "waiting" or (site[name] == "in_progress" and is_finish)
    return name in ADDED_TO or not comparable(name, site[name])
