import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from catalogue.transfer.export import FORMATS, whole_collection
from catalogue.transfer.management import member_named
from config.kit.outages import PhotoStoreError


class Command(BaseCommand):
    help = "Writes a user's whole collection to a file, or to the standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--user", required=True, metavar="NAME")
        parser.add_argument("--format", required=True, choices=FORMATS)
        parser.add_argument("--output", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        owner = member_named(options["user"])
        try:
            chunks = FORMATS[options["format"]].write(whole_collection(owner.pk), owner.pk)
            if options["output"]:
                _save(chunks, Path(options["output"]))
            else:
                self._print(chunks, is_text=options["format"] in ("csv", "json"))
        except PhotoStoreError as error:
            raise CommandError(f"The photo store cannot be read: {error}") from None

    def _print(self, chunks: Iterator[bytes], *, is_text: bool) -> None:
        buffer = getattr(self.stdout, "buffer", None)
        if not is_text and (buffer is None or self.stdout.isatty()):
            raise CommandError("This format is not text. Name a file with --output.")
        for chunk in chunks:
            if buffer:
                buffer.write(chunk)
            else:
                self.stdout.write(chunk.decode(), ending="")


def _save(chunks: Iterator[bytes], path: Path) -> None:
    """Makes the whole export first, so that one which fails does not replace an older file."""
    try:
        with tempfile.TemporaryFile() as draft:
            draft.writelines(chunks)
            draft.seek(0)
            with path.open("wb") as file:
                shutil.copyfileobj(draft, file)
    except PhotoStoreError:
        raise
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
