import io
import json
import re
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from PIL import Image

from catalogue.jigsaw.counting import Outline, count_grid
from catalogue.jigsaw.facts import MAX_COUNT
from catalogue.photos.images import LONGEST_SIDE, open_picture, read_upload
from catalogue.photos.refusals import PhotoRefusedError


def point(text: str) -> tuple[float, float]:
    x, y = map(float, text.split(","))
    return x, y


def count(text: str) -> int:
    if not 1 <= int(text) <= MAX_COUNT:
        raise ArgumentTypeError(f"a count goes from 1 to {MAX_COUNT:,}")
    return int(text)


class Command(BaseCommand):
    help = "Counts the columns and rows of a finished jigsaw in a photo, and prints them as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        # A corner may lie outside the photo, and argparse would take -3,10 for an option.
        parser._negative_number_matcher = re.compile(r"-\.?\d")
        parser.add_argument("photo", type=Path)
        parser.add_argument(
            "--corners",
            nargs=4,
            type=point,
            metavar="X,Y",
            help="pixels of the upright photo, from the top left, clockwise",
        )
        parser.add_argument("--box-pieces", type=count, metavar="N", help="the count on the box")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with options["photo"].open("rb") as file:
                data = read_upload(file)
            photo = open_picture(data, LONGEST_SIDE)
        except (OSError, PhotoRefusedError) as error:
            raise CommandError(error) from error
        outline = None
        if options["corners"]:
            shrinking = max(photo.size) / max(Image.open(io.BytesIO(data)).size)
            outline = Outline(tuple(options["corners"])).scaled(shrinking)
            if not outline.could_be_in(photo):
                raise CommandError("The corners must go clockwise, in or near the photo.")
        found = count_grid(photo, outline, options["box_pieces"])
        answer = {
            "status": "unsure" if found.doubt else "counted",
            "columns": found.grid and found.grid.columns,
            "rows": found.grid and found.grid.rows,
        }
        self.stdout.write(json.dumps(answer))
