"""Every field that a file can hold: its name, label, reader, headers and exported form."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias
from uuid import UUID

from catalogue import parsing
from catalogue.jigsaw.facts import Fact
from catalogue.jigsaw.labels import split_tags
from catalogue.parsing import Cell, Problem, Style
from catalogue.parsing.cells import as_text, one_line, paragraphs, plain
from catalogue.parsing.measures import hundredths
from catalogue.transfer.problems import Cause
from config.kit.errors import RefusedError
from config.kit.text import fold, words

Reader: TypeAlias = Callable[[Cell, Style], Any]

_UUID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE | re.ASCII)
_UNTICKED = frozenset({"false", "faux", "no", "non", "☐"})
_WORD_THEN_DATE = re.compile(r"([^0-9\s(,:-]+)[\s(,:–—-]*(?:(?:on|in|le|en) )?(.*?)\)?")


class Target(StrEnum):
    """What a column can be read as. A field's value is its name in an export."""

    TITLE = "title"
    BRAND = "brand"
    ARTIST = "artist"
    PIECES = "pieces"
    BOX_PIECES = "boxPieces"
    ROWS = "rows"
    COLUMNS = "columns"
    GRID = "grid"
    BORDER = "border"
    INSIDE = "inside"
    ASPECT_RATIO = "aspectRatio"
    FORMAT = "format"
    IRREGULAR = "irregular"
    WIDTH = "width"
    HEIGHT = "height"
    SIZE = "size"
    BARCODE = "barcode"
    STATUS = "status"
    DONE = "done"
    ACQUIRED = "acquired"
    PRICE = "price"
    MISSING_PIECES = "missingPieces"
    RATING = "rating"
    PLACE = "place"
    TAGS = "tags"
    FINISHED = "finished"
    SECONDS = "seconds"
    COMPANIONS = "companions"
    NOTES = "notes"
    EXTRA = "extra"
    DROP = "drop"
    ID = "id"
    PUZZLE_ID = "puzzleId"
    GIVEN = "given"
    TYPED_RATIO = "typedRatio"
    CREATED_AT = "createdAt"
    UPDATED_AT = "updatedAt"
    GRID_SOURCE = "gridSource"
    BASELINE = "baseline"


class Done(NamedTuple):
    """A column called "Completed" holds ticks in one file, and dates or statuses in the next."""

    status: str | None = None
    finished: date | None = None
    is_vague: bool = False


def identifier(cell: object) -> str | None:
    """The UUID in a cell, in its usual spelling, if that is what the cell holds."""
    match = _UUID.fullmatch(cell.strip()) if isinstance(cell, str) else None
    return str(UUID(match[0])) if match else None


def is_unticked(cell: Cell) -> bool:
    return cell is False or (isinstance(cell, str) and cell.lower() in _UNTICKED)


def _unstyled(read: Callable[[Cell], object]) -> Reader:
    return lambda cell, _style: read(cell)


verbatim = _unstyled(as_text)
_line = _unstyled(one_line)
_count = _unstyled(parsing.read_count)
_ratio = _unstyled(parsing.read_ratio)


def _count_from_zero(cell: Cell, _style: Style) -> int:
    return 0 if is_unticked(cell) else parsing.read_count(cell, allow_zero=True)


def _length(cell: Cell, style: Style) -> object:
    return hundredths(parsing.read_length(cell, style))


def _size(cell: Cell, style: Style) -> object:
    return tuple(map(hundredths, parsing.read_size(cell, style)))


def _tags(cell: Cell, _style: Style) -> list[str]:
    return sorted(split_tags(re.sub(r"[;|]", ",", paragraphs(cell))), key=fold)


def _done(cell: Cell, style: Style) -> Done:
    try:
        return Done(finished=parsing.read_date(cell, style))
    except RefusedError as error:
        problem = error
    with suppress(RefusedError):
        return Done("completed" if parsing.read_tick(cell) else "waiting")
    with suppress(RefusedError):
        return Done(parsing.read_status(cell))
    # "Yes - 23/06/2024", but not "No - 2025".
    if (both := _WORD_THEN_DATE.fullmatch(plain(cell)[: parsing.MAX_LENGTH])) and both[2]:
        with suppress(RefusedError):
            if (status := _done(both[1], style).status) and not _done(both[1], style).is_vague:
                when = _done(both[2], style) if status == "completed" else Done(is_vague=True)
                return when._replace(status=status)
    if problem.reason is Problem.PARTIAL_DATE:
        return Done("completed", is_vague=True)
    raise problem


def _given(cell: Cell, _style: Style) -> list[Fact]:
    named = words(as_text(cell))
    return [fact for fact in Fact if fact.lower() in named]


def _id(cell: Cell, _style: Style) -> str:
    if not (found := identifier(cell)):
        raise RefusedError(Cause.NOT_AN_ID)
    return found


def _or_null(text: str) -> str | None:
    return text or None


def gettext_noop(label: str) -> str:
    """Marks a label for translation without Django, which a workbook's process does not load."""
    return label


class Field(NamedTuple):
    # Blank for a column that the user cannot choose.
    label: str
    read: Reader
    # The column of `Puzzle` that an export shows.
    attribute: str = ""
    # Besides the field's own name.
    headers: str = ""
    export: Callable[[Any], object] | None = None


# In the order of an export's columns, where what people read comes first.
# fmt: off
FIELDS = {
    Target.TITLE: Field(gettext_noop("Title"), _line, "title",
        "name, puzzle, puzzles, puzzle name, puzzle title, name of puzzle, jigsaw, jigsaw name,"
        "title of puzzle, titre, nom, nom du puzzle, titre du puzzle, intitulé"),
    Target.BRAND: Field(gettext_noop("Brand"), _line, "brand",
        "brand name, maker, make, manufacturer, publisher, company, marque, fabricant, éditeur,"
        "nom de la marque, puzzle brand, marque du puzzle"),
    Target.PIECES: Field(gettext_noop("Pieces"), _count, "known_pieces",
        "piece, piece count, count, pcs, pc, number of pieces, total pieces, actual pieces,"
        "actual count, actual piece count, number of pcs, piece number, pieces number,"
        "nombre de pièce, pièces réelles, nombre réel de pièces, pces"),
    Target.BORDER: Field(gettext_noop("Border pieces"), _count, "known_border",
        "border pieces, edge, edges, edge pieces, bord, bords, bordure, pièces de bord,"
        "pièces de bordure"),
    Target.INSIDE: Field(gettext_noop("Inside pieces"), _count_from_zero, "known_inside",
        "inside pieces, inner pieces, interior, interior pieces, intérieur, intérieures,"
        "pièces intérieures"),
    Target.ROWS: Field(gettext_noop("Rows"), _count, "known_rows",
        "number of rows, row count, lignes, rangées, nombre de lignes"),
    Target.COLUMNS: Field(gettext_noop("Columns"), _count, "known_columns",
        "cols, number of columns, column count, colonnes, nombre de colonnes"),
    Target.ASPECT_RATIO: Field(gettext_noop("Aspect ratio"), _ratio, "known_aspect_ratio",
        "ratio, aspect, rapport, rapport d’aspect, proportions"),
    Target.FORMAT: Field(gettext_noop("Format"), _unstyled(parsing.read_format), "known_format",
        "orientation", export=_or_null),
    Target.GRID: Field(gettext_noop("Columns × rows"), _unstyled(parsing.read_grid), "",
        "grille, columns x rows, colonnes x lignes"),
    Target.ARTIST: Field(gettext_noop("Artist"), _line, "artist",
        "artist name, illustrator, painter, photographer, designer, author, artiste,"
        "illustrateur, illustratrice, peintre, photographe, auteur"),
    Target.IRREGULAR: Field(gettext_noop("No regular grid"), _unstyled(parsing.read_tick),
        "irregular", "no regular grid, no grid, shaped, irrégulier, sans grille,"
        "pas de grille régulière, sans grille régulière"),
    Target.BOX_PIECES: Field(gettext_noop("Count on the box"), _count, "box_pieces",
        "number of elements, pieces_count, box count, count on the box, pieces on the box,"
        "pieces (box), box piece count, nominal pieces, advertised pieces, pièces sur la boîte,"
        "nombre sur la boîte, nombre de pièces sur la boîte, pièces (boîte), pièces annoncées,"
        "nombre d’éléments"),
    Target.WIDTH: Field(gettext_noop("Width"), _length, "width",
        "finished width, largeur, length, longueur"),
    Target.HEIGHT: Field(gettext_noop("Height"), _length, "height", "finished height, hauteur"),
    Target.SIZE: Field(gettext_noop("Width × height"), _size, "",
        "finished size, puzzle size, dimensions, dimension, taille, taille finie, completed size,"
        "finished dimensions, puzzle dimensions"),
    Target.BARCODE: Field(gettext_noop("Barcode"), _unstyled(parsing.read_barcode), "barcode",
        "ean, ean 13, ean code, code ean, upc, upc code, gtin, code-barres, code-barre,"
        "code à barres"),
    Target.STATUS: Field(gettext_noop("Status"), _unstyled(parsing.read_status), "status",
        "state, progress, statut, état, avancement"),
    Target.ACQUIRED: Field(gettext_noop("Date acquired"), parsing.read_date, "acquired",
        "date, date acquired, acquired on, acquisition date, purchased, purchased on,"
        "purchase date, date purchased, bought, bought on, date bought, date d’achat, acheté le,"
        "achat, acquis le, date d’acquisition, acquisition"),
    Target.PRICE: Field(gettext_noop("Price"), parsing.read_price, "price",
        "cost, paid, price paid, purchase price, amount, amount paid, prix, prix d’achat,"
        "prix payé, coût, montant"),
    Target.MISSING_PIECES: Field(gettext_noop("Missing pieces"), _count_from_zero,
        "missing_pieces", "missing, number of missing pieces, pièces manquantes, manquantes,"
        "nombre de pièces manquantes"),
    Target.RATING: Field(gettext_noop("Rating"), parsing.read_rating, "rating",
        "my rating, star, stars, score, satisfaction, évaluation, étoiles, appréciation"),
    Target.PLACE: Field(gettext_noop("Where it is kept"), _line, "place",
        "location, shelf, storage, stored, kept, where it is kept, where kept, emplacement,"
        "rangement, lieu de rangement, étagère"),
    Target.TAGS: Field(gettext_noop("Tags"), _tags, "tags",
        "tag, labels, keywords, theme, themes, category, categories, étiquettes, étiquette,"
        "mots-clés, catégorie", export=split_tags),
    Target.NOTES: Field(gettext_noop("Notes"), _unstyled(paragraphs), "notes",
        "note, comment, comments, remarks, remark, description, commentaire, commentaires,"
        "remarques, remarque, observations"),
    Target.DONE: Field(gettext_noop("Completed (yes or no)"), _done, "",
        "completed, solved, assembled, finished, fait, fini, terminé, réalisé, assemblé, monté"),
    Target.FINISHED: Field(gettext_noop("Date finished"), _done, "",
        "finished at, finished on, date finished, finish date, end date, completed on,"
        "date completed, completion date, date solved, solved on, date done, terminé le, fini le,"
        "fait le, réalisé le, assemblé le, monté le, date de fin, date de réalisation,"
        "date d’achèvement"),
    Target.SECONDS: Field(gettext_noop("Time taken"), parsing.read_duration, "",
        "time, time taken, time spent, solve time, solving time, completion time,"
        "time to complete, duration, seconds to solve, minutes, hours, temps, durée, temps passé,"
        "temps de réalisation, chrono, secondes, heures"),
    Target.COMPANIONS: Field(gettext_noop("With whom"), _line, "",
        "with, with whom, solved with, team members, avec, avec qui"),
    Target.GIVEN: Field("", _given, "given"),
    Target.TYPED_RATIO: Field("", _ratio, "given_aspect_ratio", export=_or_null),
    Target.CREATED_AT: Field(gettext_noop("Date added"), parsing.read_moment, "created_at",
        export=datetime.isoformat),
    Target.UPDATED_AT: Field("", parsing.read_moment, "updated_at", export=datetime.isoformat),
    Target.ID: Field("", _id, "uuid", "uuid", export=str),
    Target.GRID_SOURCE: Field("", verbatim, "grid_source", export=_or_null),
    Target.BASELINE: Field("", verbatim),
    Target.PUZZLE_ID: Field("", verbatim),
}
# fmt: on

# These change together, since each bears on the others.
GRID_TARGETS = frozenset(
    {*map(Target, Fact), Target.GIVEN, Target.TYPED_RATIO, Target.IRREGULAR, Target.GRID_SOURCE}
)
# What a puzzle has many of, by their key in JSON, with the reader of each of their values.
PARTS: dict[str, dict[str, Reader]] = {
    "solves": {
        "finished": parsing.read_date,
        "seconds": lambda cell, _style: parsing.read_duration(cell, Style("s")),
        "companions": verbatim,
    },
    "loans": {"borrower": verbatim} | dict.fromkeys(["lent", "due", "returned"], parsing.read_date),
    "sittings": dict.fromkeys(["started", "ended"], parsing.read_moment),
    "photos": {"file": verbatim, "digest": verbatim},
}
