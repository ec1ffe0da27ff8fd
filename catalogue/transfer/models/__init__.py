from catalogue.transfer.models.changes import (
    CHANGEABLE,
    CORRECTIONS,
    DETAILS,
    GRID,
    SETTINGS,
    SHARING,
    Change,
)
from catalogue.transfer.models.history import Addition, Baseline, KnownId
from catalogue.transfer.models.job import Batch, Import, OvertakenError, Phase
from catalogue.transfer.models.notices import Remark, RowNote
from catalogue.transfer.models.parts import (
    PART_KINDS,
    StagedPart,
    StagedPhoto,
    StagedSitting,
    StagedSolve,
)
from catalogue.transfer.models.puzzles import PUZZLE_COLUMNS, Action, StagedPuzzle

__all__ = [
    "CHANGEABLE",
    "CORRECTIONS",
    "DETAILS",
    "GRID",
    "PART_KINDS",
    "PUZZLE_COLUMNS",
    "SETTINGS",
    "SHARING",
    "Action",
    "Addition",
    "Baseline",
    "Batch",
    "Change",
    "Import",
    "KnownId",
    "OvertakenError",
    "Phase",
    "Remark",
    "RowNote",
    "StagedPart",
    "StagedPhoto",
    "StagedPuzzle",
    "StagedSitting",
    "StagedSolve",
]
