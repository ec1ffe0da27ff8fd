from catalogue.transfer.models.imports import Addition, Import, OvertakenError, Phase, Remark
from catalogue.transfer.models.staging import (
    Action,
    Batch,
    StagedLoan,
    StagedPhoto,
    StagedPuzzle,
    StagedSolve,
)

__all__ = [
    "Action",
    "Addition",
    "Batch",
    "Import",
    "OvertakenError",
    "Phase",
    "Remark",
    "StagedLoan",
    "StagedPhoto",
    "StagedPuzzle",
    "StagedSolve",
]
