import re
from uuid import UUID

_UUID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE | re.ASCII)


def identifier(cell: object) -> str | None:
    """The UUID in a cell, in its usual spelling, if that is what the cell holds."""
    match = _UUID.fullmatch(cell.strip()) if isinstance(cell, str) else None
    return str(UUID(match[0])) if match else None
