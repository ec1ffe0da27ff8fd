from catalogue.models.checks import CheckedPuzzleFields, CheckMethod
from catalogue.models.collection import Collection, Report, Sharing, Unit
from catalogue.models.counted_photo import CountedPhoto, PieceCount
from catalogue.models.details import (
    KEY_LENGTH,
    MAX_NOTES,
    MAX_TAGS_LENGTH,
    STARS,
    PuzzleFields,
    Status,
)
from catalogue.models.grid import GIVEN, KNOWN, GridSource, is_gridless
from catalogue.models.loan import Loan, LoanFields
from catalogue.models.photo import Photo, PhotoFields
from catalogue.models.puzzle import MAX_SECONDS, Puzzle
from catalogue.models.queries import PuzzleQuerySet
from catalogue.models.solve import Sitting, SittingFields, Solve, SolveFields, SolveQuerySet

__all__ = [
    "GIVEN",
    "KEY_LENGTH",
    "KNOWN",
    "MAX_NOTES",
    "MAX_SECONDS",
    "MAX_TAGS_LENGTH",
    "STARS",
    "CheckMethod",
    "CheckedPuzzleFields",
    "Collection",
    "CountedPhoto",
    "GridSource",
    "Loan",
    "LoanFields",
    "Photo",
    "PhotoFields",
    "PieceCount",
    "Puzzle",
    "PuzzleFields",
    "PuzzleQuerySet",
    "Report",
    "Sharing",
    "Sitting",
    "SittingFields",
    "Solve",
    "SolveFields",
    "SolveQuerySet",
    "Status",
    "Unit",
    "is_gridless",
]
