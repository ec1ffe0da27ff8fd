"""The process that `workbooks` starts: a workbook comes in, and lines of JSON go out."""

import json
import sys
from contextlib import suppress

from catalogue.transfer import limits
from catalogue.transfer.problems import Refusal, RefusedError
from catalogue.transfer.reading.sheets import Workbook


def main() -> None:
    _limit_memory()
    try:
        lines = _answer(sys.stdin.buffer.read(), json.loads(sys.argv[1]))
    except RefusedError as error:
        lines = [_line({"refusal": error.refusal, "values": error.values})]
    sys.stdout.buffer.writelines(lines)


def _answer(data: bytes, wanted: str) -> list[bytes]:
    workbook = Workbook(data)
    tables = [wanted] if wanted else workbook.tables()
    sheet = next(iter(tables or workbook.filled_sheets()), "")
    if not sheet:
        raise RefusedError(Refusal.EMPTY)
    lines = [_line({"sheet": sheet, "sheets": workbook.names, "other_tables": tables[1:]})]
    size = 0
    for row in workbook.rows(sheet):
        lines.append(_line(row))
        size += len(lines[-1])
        if size > limits.SHEET_TEXT_BYTES:
            raise RefusedError(Refusal.HUGE_SHEET)
    return lines


def _line(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode(errors="replace") + b"\n"


def _limit_memory() -> None:
    """Where the system allows it. Elsewhere, `xlsx` and the time limit are the guards."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (limits.WORKBOOK_MEMORY_BYTES,) * 2)


if __name__ == "__main__":
    main()
