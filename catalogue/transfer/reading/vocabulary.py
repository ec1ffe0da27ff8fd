"""The headers that collectors and their tools write, in English and French."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from config.kit.text import fold, words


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


_SYNONYMS = {
    Target.TITLE: "name, puzzle, puzzles, puzzle name, puzzle title, name of puzzle, jigsaw,"
    "jigsaw name, title of puzzle, titre, nom, nom du puzzle, titre du puzzle, intitulé",
    Target.BRAND: "brand name, maker, make, manufacturer, publisher, company, marque, fabricant,"
    "éditeur, nom de la marque, puzzle brand, marque du puzzle",
    Target.ARTIST: "artist name, illustrator, painter, photographer, designer, author, artiste,"
    "illustrateur, illustratrice, peintre, photographe, auteur",
    Target.PIECES: "piece, piece count, count, pcs, pc, number of pieces, total pieces,"
    "actual pieces, actual count, actual piece count, number of pcs, piece number, pieces number,"
    "nombre de pièce, pièces réelles, nombre réel de pièces, pces",
    Target.BOX_PIECES: "number of elements, pieces_count, box count, count on the box,"
    "pieces on the box, pieces (box), box piece count, nominal pieces, advertised pieces,"
    "pièces sur la boîte, nombre sur la boîte, nombre de pièces sur la boîte, pièces (boîte),"
    "pièces annoncées, nombre d’éléments",
    Target.ROWS: "number of rows, row count, lignes, rangées, nombre de lignes",
    Target.COLUMNS: "cols, number of columns, column count, colonnes, nombre de colonnes",
    Target.GRID: "grille, columns x rows, colonnes x lignes",
    Target.BORDER: "border pieces, edge, edges, edge pieces, bord, bords, bordure, pièces de bord,"
    "pièces de bordure",
    Target.INSIDE: "inside pieces, inner pieces, interior, interior pieces, intérieur,"
    "intérieures, pièces intérieures",
    Target.ASPECT_RATIO: "ratio, aspect, rapport, rapport d’aspect, proportions",
    Target.FORMAT: "orientation",
    Target.IRREGULAR: "no regular grid, no grid, shaped, irrégulier, sans grille,"
    "pas de grille régulière, sans grille régulière",
    Target.WIDTH: "finished width, largeur, length, longueur",
    Target.HEIGHT: "finished height, hauteur",
    Target.SIZE: "finished size, puzzle size, dimensions, dimension, taille, taille finie,"
    "completed size, finished dimensions, puzzle dimensions",
    Target.BARCODE: "ean, ean 13, ean code, code ean, upc, upc code, gtin, code-barres, code-barre,"
    "code à barres",
    Target.STATUS: "state, progress, statut, état, avancement",
    Target.DONE: "completed, solved, assembled, finished, fait, fini, terminé, réalisé,"
    "assemblé, monté",
    Target.ACQUIRED: "date, date acquired, acquired on, acquired date, acquisition date, purchased,"
    "purchased on, purchase date, date of purchase, date purchased, bought, bought on,"
    "date bought, date d’achat, acheté le, achat, acquis le, date d’acquisition, acquisition",
    Target.PRICE: "cost, paid, price paid, purchase price, amount, prix, prix d’achat, prix payé,"
    "coût, montant",
    Target.MISSING_PIECES: "missing, pieces missing, number of missing pieces, pièces manquantes,"
    "manquantes, nombre de pièces manquantes",
    Target.RATING: "my rating, stars, score, satisfaction, évaluation, étoiles, appréciation",
    Target.PLACE: "location, shelf, storage, stored, kept, where it is kept, where kept,"
    "emplacement, rangement, lieu de rangement, étagère",
    Target.TAGS: "tag, labels, keywords, theme, themes, category, categories, étiquettes,"
    "étiquette, mots-clés, catégorie",
    Target.FINISHED: "finished at, finished on, date finished, finish date, end date, completed on,"
    "date completed, completed date, completion date, date solved, solved on, date done,"
    "terminé le, fini le, fait le, réalisé le, assemblé le, monté le, date de fin,"
    "date de réalisation",
    Target.SECONDS: "time, time taken, solve time, solving time, time to complete, duration,"
    "seconds to solve, minutes, hours, temps, durée, temps passé, temps de réalisation, chrono,"
    "secondes, heures",
    Target.COMPANIONS: "with, with whom, solved with, team members, avec, avec qui",
    Target.NOTES: "note, comment, comments, remarks, remark, description, commentaire,"
    "commentaires, remarques, remarque, observations",
    Target.ID: "uuid",
}
_FILLERS = frozenset({"of", "the", "de", "du", "des", "d", "la", "le", "l", "my", "ma", "mon"})
_NUMBER_OF = re.compile(r"^(?:nombre|number|nbre|nbr|nb|num|no|n°|n|#)\b\.?|^#")
_TIME_UNITS = "hhmmss hmmss hhmm hmm mmss h hr hrs hours heures min mins mn minutes s sec seconds"
_CURRENCIES = "€ $ £ eur euro euros usd cad aud gbp chf"
UNITS = frozenset(
    f"cm mm m in inch inches po pouces pcs secondes {_TIME_UNITS} {_CURRENCIES}".split()
)
_TOKEN = re.compile(r"[^\W_]+|[€$£]")
_SCALE = re.compile(r"(?:/|out of|sur|[01] ?(?:-|to|a)) ?(5|10|20)\W*$")
_DATE_PATTERN = re.compile(r"\W(dd|jj|mm|yyyy|aaaa)\W(?:mm|dd|jj)\W(?:yy|aa|dd|jj)+\W*$")
_LONGEST_HEADER = 80


class Meaning(NamedTuple):
    target: Target
    unit: str = ""


def _key(text: str) -> str:
    """Without small words, but for a last one: "Fait le" is a date, and "Fait" a tick."""
    spelt = words(_NUMBER_OF.sub("number ", fold(text)))
    return "".join([*(word for word in spelt[:-1] if word not in _FILLERS), *spelt[-1:]])


_NAMES = [target for target in Target if target not in (Target.EXTRA, Target.DROP)]
_TARGETS = {_key(target): target for target in _NAMES} | {
    _key(header): target for target, listed in _SYNONYMS.items() for header in listed.split(",")
}


@lru_cache(maxsize=2048)
def meaning(header: str) -> Meaning | None:
    """What a header names, and the unit, scale or date pattern that it adds."""
    text = fold(header[:_LONGEST_HEADER])
    if hint := _SCALE.search(text) or _DATE_PATTERN.search(text):
        target = _target(text[: hint.start()])
        return Meaning(target, hint[1]) if target else None
    tokens = _TOKEN.findall(re.sub(r"(?<=[hm]):(?=[ms])", "", text))
    units = [token for token in tokens if token in UNITS]
    target = _target(text) or _target(" ".join(t for t in tokens if t not in UNITS and t != "en"))
    return Meaning(target, units[-1] if units else "") if target else None


def _target(text: str) -> Target | None:
    if known := _TARGETS.get(_key(text)) or _TARGETS.get("".join(words(text))):
        return known
    # "Brand / Maker" says one thing twice.
    named = {_TARGETS.get(_key(part)) for part in text.split("/")}
    return named.pop() if len(named) == 1 else None


def unit_of(cell: str) -> str | None:
    """The unit in a cell of a row of units, which is "" for a dash."""
    name = "".join(_TOKEN.findall(fold(cell)))
    return name if name in UNITS or not name else None
