"""Writes a known collection as people write their lists, and grades what an import makes of it.

Nothing here comes from the importer's vocabulary, and the words in UNKNOWN_WORDS must stay out of
it, so that some headers and cells are always new to it.
"""

import csv
import io
import random
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from catalogue.transfer.fields import Target
from catalogue.transfer.models import StagedSolve
from catalogue.transfer.steps import finish, settle_columns
from tests.catalogue.transfer.support import uploaded, workbook

UNKNOWN_WORDS = (
    "motif subject modèle producer firm maison bits tuiles outlay dépense enjoyment plaisir "
    "situation suivi obtained arrivée achieved bouclé elapsed chronométrage measurements "
    "mesures scan gencod whereabouts placard creator dessinateur conquered rangé listed relevé"
)

HEADERS = {
    "en": {
        "title": "Title|Name|Puzzle|Puzzle name|Jigsaw title|Set name|Motif|Subject",
        "brand": "Brand|Maker|Manufacturer|Made by|Puzzle company|Producer|Firm",
        "artist": "Artist|Illustrator|Artwork by|Original artist|Creator",
        "pieces": "Pieces|# pcs|Piece count|No. of pieces|Size|How many pieces|Bits",
        "price": "Price|Cost|Price paid|What I paid|Total cost|Outlay",
        "rating": "Rating|My rating|Stars|Score|Fun rating|Enjoyment",
        "status": "Status|State|Current status|Progress|Situation",
        "acquired": "Purchased|Date bought|Purchase date|When bought|Date|Obtained",
        "finished": "Date completed|Finished on|Completed|When finished|Date|Achieved",
        "seconds": "Time|Time taken|Duration|Build time|Elapsed",
        "size": "Size|Dimensions|Finished size|Assembled size|Measurements",
        "barcode": "Barcode|EAN|UPC|EAN number|Scan",
        "place": "Location|Shelf|Stored in|Where|Whereabouts",
    },
    "fr": {
        "title": "Titre|Nom|Puzzle|Nom du puzzle|Titre de l’œuvre|Modèle|Motif",
        "brand": "Marque|Fabricant|Éditeur|Marque du puzzle|Maison",
        "artist": "Artiste|Illustrateur|Nom de l’artiste|Dessinateur",
        "pieces": "Pièces|Nb pièces|Nombre de pièces|Taille|Nbre de pcs|Tuiles",
        "price": "Prix|Prix d’achat|Coût|Prix payé|Montant|Dépense",
        "rating": "Note|Ma note|Étoiles|Appréciation|Plaisir",
        "status": "Statut|État|Avancement|Statut actuel|Suivi",
        "acquired": "Date d’achat|Acheté le|Achat|Date|Arrivée",
        "finished": "Terminé le|Date de fin|Fini le|Date|Bouclé le",
        "seconds": "Temps|Durée|Temps de montage|Chrono|Chronométrage",
        "size": "Dimensions|Taille|Format|Dimensions finies|Mesures",
        "barcode": "Code-barres|EAN|Code EAN|Gencod",
        "place": "Emplacement|Rangement|Étagère|Placard",
    },
}
EXTRA_WORDS = {
    "en": ["{} (if known)", "{} listed", "{}:"],
    "fr": ["{} (si connu)", "{} relevé", "{} :"],
}
STATUSES = {
    "en": {
        "waiting": ["To do", "Not started", "Unopened"],
        "in_progress": ["In progress", "Started"],
        "completed": ["Done", "Completed ✅", "Finished (twice)", "Conquered"],
        "wishlist": ["Wishlist", "Want"],
    },
    "fr": {
        "waiting": ["À faire", "Neuf"],
        "in_progress": ["En cours", "Commencé"],
        "completed": ["Terminé", "Fait", "Fini (2 fois)", "Rangé"],
        "wishlist": ["Envie", "À acheter"],
    },
}
MONTHS = {
    "en": "January February March April May June July August September October November December",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
}
FIRST_WORDS = "Misty Old Winter Golden Petit Vieux Quiet Blue Grand Hidden Sunny Wild"
SECOND_WORDS = "Harbour Mill Garden Marché Phare Orchard Library Forêt Bridge Cats Village"
BRANDS = ["Oxbow", "Larkfield", "Ambre", "Northlight", "Fernleaf", "Ravensburger", "Heye"]
PEOPLE = ["Ana Reyes", "Tom Birch", "Lou Marin", "Ida Voss", "Sam Okoro"]
PLACES = ["Attic", "Hall cupboard", "Grenier", "Under the bed", "Salon"]
# Sides in inches, by pieces.
SIZES = {
    300: (18, 14),
    500: (20, 15),
    750: (24, 18),
    1000: (27, 20),
    1500: (33, 24),
    2000: (39, 29),
}
# Columns that are no field, some of them much like one.
OTHER_COLUMNS = {
    ("Retail price", "Prix neuf"): lambda pick: f"{pick.randint(15, 40)}.99",
    ("Value", "Cote"): lambda pick: pick.randint(5, 60),
    ("Average rating", "Note moyenne"): lambda pick: round(pick.uniform(3, 5), 2),
    ("Difficulty", "Difficulté"): lambda pick: pick.randint(1, 5),
    ("Date started", "Commencé le"): lambda pick: f"2019-{pick.randint(10, 12)}-15",
    ("Box size", "Taille de la boîte"): lambda pick: "37 x 27 cm",
    ("Item number", "Référence"): lambda pick: pick.randint(10_000, 99_999),
    ("Year", "Année"): lambda pick: pick.randint(1995, 2024),
    ("Owner name", "Nom du prêteur"): lambda pick: pick.choice(PEOPLE[:2]),
    ("Series", "Série"): lambda pick: pick.choice(["Seasons", "Cities", "Animals"]),
    ("Glued", "Collé"): lambda pick: pick.choice(["yes", "no", "no"]),
    ("Percent done", "Progression"): lambda pick: f"{pick.randrange(0, 101, 10)}%",
}
TARGETS = {"pieces": {Target.PIECES, Target.BOX_PIECES}, "finished": {Target.FINISHED, Target.DONE}}


def known_puzzle(title, pick):
    pieces = pick.choice([*SIZES])
    status = pick.choice(["waiting", "in_progress", "completed", "completed", "wishlist"])
    acquired = date(2020, 1, 1) + timedelta(pick.randrange(1200))
    is_done = status == "completed"
    return {
        "title": title,
        "brand": pick.choice(BRANDS),
        "artist": pick.choice(PEOPLE),
        "pieces": pieces,
        "price": Decimal(pick.randrange(300, 4000, 5)) / 100,
        "rating": pick.randint(1, 5),
        "status": status,
        "acquired": acquired,
        "finished": acquired + timedelta(pick.randrange(300)) if is_done else None,
        # From a quick solver's pace to a slow one's, in whole minutes.
        "seconds": round(pieces * pick.uniform(6, 45) / 60) * 60 if is_done else None,
        "size": SIZES[pieces],
        "barcode": str(pick.randrange(4 * 10**12, 5 * 10**12)),
        "place": pick.choice(PLACES),
    }


class Notations:
    """For each field, the ways of writing it. One is a header's suffix and a cell's writer."""

    def __init__(self, language, is_workbook):
        self.language = language
        self.is_workbook = is_workbook

    def of(self, field, pick):
        ways = getattr(self, "day" if field in ("acquired", "finished") else field, None)
        return pick.choice(ways(pick)) if ways else ("", str)

    def number(self, value, places=2):
        if self.is_workbook:
            return float(value)
        text = f"{value:.{places}f}"
        return text.replace(".", ",") if self.language == "fr" else text

    def pieces(self, pick):
        grouped = " " if self.language == "fr" else ","
        return [
            *[("", int)] * 3,
            ("", lambda n: f"{n:,}".replace(",", grouped)),
            ("", lambda n: f"{n} {pick.choice(['pcs', 'pieces', 'pièces', 'pcs (wooden)'])}"),
            ("", lambda n: f"{n} Precision Cut Pieces"),
        ]

    def price(self, pick):
        return [
            ("", self.number),
            (" (€)", self.number),
            ("", lambda price: f"€{price:.2f}"),
            ("", lambda price: f"{price:.2f} €".replace(".", ",")),
            ("", lambda price: f"{price:.2f} EUR{pick.choice(['', '', ' (sale)'])}"),
        ]

    def rating(self, pick):
        return [
            *[("", int)] * 2,
            ("", lambda stars: "★" * stars),
            ("", lambda stars: f"{stars}/5"),
            (" /10", lambda stars: stars * 2),
            ("", lambda stars: stars * 2),
        ]

    def status(self, pick):
        words = {status: pick.choice(ways) for status, ways in STATUSES[self.language].items()}
        return [("", words.get)]

    def day(self, pick):
        months = MONTHS[self.language].split()
        ways = [
            lambda day: day if self.is_workbook else day.isoformat(),
            lambda day: f"{day:%d/%m/%Y}",
            lambda day: f"{day:%d.%m.%y}",
            lambda day: f"{day.day} {months[day.month - 1]} {day.year}",
        ]
        if self.language == "en":
            ways.append(lambda day: f"{day.month}/{day.day}/{day.year}")
            ways.append(lambda day: f"{months[day.month - 1][:3]} {day.day}, {day.year}")
        return [("", way) for way in ways]

    def seconds(self, pick):
        def clock(seconds):
            return f"{seconds // 3600}:{seconds // 60 % 60:02}"

        return [
            ("", lambda s: timedelta(seconds=s) if self.is_workbook else f"{clock(s)}:00"),
            ("", clock),
            ("", lambda s: f"{s // 3600}h{s // 60 % 60:02}"),
            ("", lambda s: f"{s // 3600} hrs {s // 60 % 60} mins"),
            (" (min)", lambda s: s // 60),
            ("", lambda s: s // 60),
        ]

    def size(self, pick):
        def metric(sides, form):
            return form.format(*(f"{side * 2.54:.1f}" for side in sides))

        return [
            ("", lambda sides: metric(sides, "{} x {} cm")),
            ("", lambda sides: metric(sides, "{}×{}").replace(".", ",")),
            (" (in)", lambda sides: "{} x {}".format(*sides)),
            ("", lambda sides: "{} x {}".format(*sides)),
            ("", lambda sides: 'approx. {}" x {}"'.format(*sides)),
            ("", lambda sides: "{}inX{}in ".format(*sides) + metric(sides, "{}cmX{}cm")),
        ]


@dataclass
class Sheet:
    data: bytes
    # By line, each field's value, which is None where the sheet does not give it.
    puzzles: dict
    # By field, the index of its column.
    columns: dict


def write_sheet(seed):
    pick = random.Random(seed)
    language = pick.choice(["en", "fr"])
    is_workbook = pick.random() < 0.3
    titles = [
        f"{first} {second}" for first in FIRST_WORDS.split() for second in SECOND_WORDS.split()
    ]
    puzzles = [known_puzzle(title, pick) for title in pick.sample(titles, pick.randint(3, 15))]
    chances = dict.fromkeys(HEADERS["en"], 0.47) | {"title": 1, "pieces": 0.8}
    fields = [field for field, chance in chances.items() if pick.random() < chance]

    columns = []
    for field in fields:
        header = pick.choice(HEADERS[language][field].split("|"))
        suffix, write = Notations(language, is_workbook).of(field, pick)
        if not suffix and pick.random() < 0.12:
            header = pick.choice(EXTRA_WORDS[language]).format(header)
        cells = []
        for puzzle in puzzles:
            if field != "title" and pick.random() < 0.1:
                puzzle[field] = None
            cells.append(None if puzzle[field] is None else write(puzzle[field]))
        columns.append(
            (field, pick.choice([str, str, str.upper, str.lower])(header) + suffix, cells)
        )
    for headers in pick.sample([*OTHER_COLUMNS], pick.randint(0, 3)):
        cells = [OTHER_COLUMNS[headers](pick) for _ in puzzles]
        columns.append((None, headers[language == "fr"], cells))
    pick.shuffle(columns)

    rows = pick.choice([[], [], [], [["Puzzles 2024"], []]])
    rows.append([header for _field, header, _cells in columns])
    by_line = {}
    for index, puzzle in enumerate(puzzles):
        if pick.random() < 0.05:
            rows.append([])
        rows.append([cells[index] for _field, _header, cells in columns])
        by_line[len(rows)] = {name: puzzle[name] if name in fields else None for name in puzzle}
    data = workbook({"List": rows}) if is_workbook else as_csv(rows, language, pick)
    return Sheet(
        data, by_line, {field: index for index, (field, *_) in enumerate(columns) if field}
    )


def as_csv(rows, language, pick):
    text = io.StringIO()
    csv.writer(text, delimiter=pick.choice(";;\t" if language == "fr" else ",,\t")).writerows(rows)
    return text.getvalue().encode(pick.choice(["utf-8", "utf-8-sig"]))


class Grade(NamedTuple):
    # How many values are "right", "asked", "warned" or "wrong".
    counts: Counter
    questions: int
    # A description of each value that is wrong with nothing said.
    silent: list


def grade(sheet, user):
    """Previews the sheet with every guess left as it is, as the command does."""
    job = uploaded(user, sheet.data)
    layout = job.layout
    settle_columns(job, layout, day_first=True)
    finish(job)
    assert job.rows == sum([job.added, job.merged, job.skipped, job.left_out])
    asked = {index for question in layout.questions for index in question.columns}
    asked |= {index for index, column in enumerate(layout.columns) if column.needs_date_order}
    warned = {
        *job.remarks.values_list("line", "column"),
        *job.row_notes.values_list("line", "column"),
    }
    staged = {puzzle.line: puzzle for puzzle in job.staged.all()}
    solves = {solve.puzzle_uuid: solve for solve in StagedSolve.objects.filter(job=job)}
    counts = Counter()
    silent = []
    for line, expected in sheet.puzzles.items():
        found = values_of(staged[line], solves.get(staged[line].uuid)) if line in staged else {}
        for field, value in expected.items():
            if value is None and (found.get(field) is None or field == "status"):
                continue  # A status that is not given follows from the rest.
            indexes = {sheet.columns.get(field)} - {None} or columns_read_as(field, layout)
            names = [layout.columns[index].name for index in indexes]
            places = {(line, ""), *((at, name) for at in (line, None) for name in names)}
            if found.get(field) == value:
                counts["right"] += 1
            elif indexes & asked:
                counts["asked"] += 1
            elif places & warned:
                counts["warned"] += 1
            else:
                counts["wrong"] += 1
                silent.append(f"line {line}, {field} {names}: {found.get(field)!r} for {value!r}")
    job.abandon()
    return Grade(counts, len(layout.questions) + bool(layout.undecided_dates), silent)


def columns_read_as(field, layout):
    targets = TARGETS.get(field, {field})
    return {index for index, column in enumerate(layout.columns) if column.target in targets}


def values_of(puzzle, solve):
    names = [
        "title",
        "brand",
        "artist",
        "price",
        "rating",
        "status",
        "acquired",
        "barcode",
        "place",
    ]
    values = {name: getattr(puzzle, name) or None for name in names}
    values["pieces"] = puzzle.shown_pieces
    values["finished"] = solve and solve.finished
    values["seconds"] = solve and solve.seconds
    if puzzle.width and puzzle.height:
        inches = (float(side) / 2.54 for side in (puzzle.width, puzzle.height))
        values["size"] = tuple(round(side, 1) for side in inches)
    return values
