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

NEGATIVE_POINT = re.compile(r"-[\d.]+,-?[\d.]+")
MINUS_SIGN = "\N{MINUS SIGN}"


class CornersParser(CommandParser):
    """Accepts a corner outside the photo, such as -3,10, which argparse takes for an option."""

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        disguised = []
        for argument in args or ():
            if NEGATIVE_POINT.fullmatch(argument):
                disguised.append(argument.replace("-", MINUS_SIGN))
            else:
                disguised.append(argument)
        return super().parse_args(disguised, namespace)


def point(text: str) -> tuple[float, float]:
    x, y = map(float, text.replace(MINUS_SIGN, "-").split(","))
    return x, y


def count(text: str) -> int:
    if not 1 <= int(text) <= MAX_COUNT:
        raise ArgumentTypeError(f"a count goes from 1 to {MAX_COUNT:,}")
    return int(text)


class Command(BaseCommand):
    help = "Counts the columns and rows of a finished jigsaw in a photo, and prints them as JSON."
    requires_system_checks = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        usual = super().create_parser(prog_name, subcommand, **kwargs)
        return CornersParser(
            parents=[usual],
            add_help=False,
            prog=usual.prog,
            description=usual.description,
            formatter_class=usual.formatter_class,
            called_from_command_line=usual.called_from_command_line,
        )

    def add_arguments(self, parser: CommandParser) -> None:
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
