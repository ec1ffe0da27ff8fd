"""Turns an upload into an upright sRGB picture, and into the two JPEG files that are kept."""

import io
import re
from dataclasses import dataclass
from hashlib import sha256
from typing import IO

import pillow_heif
from PIL import Image, ImageCms, ImageOps

from catalogue.photos.refusals import PhotoRefusedError, Reason

MAX_BYTES = 25 * 2**20
MAX_PIXELS = 100_000_000
LONGEST_SIDE = 2400
THUMBNAIL_SIDE = 560

# A JFIF header with no embedded thumbnail, followed at once by the quantisation tables.
_BARE_START = re.compile(rb"\xff\xd8\xff\xe0\x00\x10JFIF\x00.{9}\xff\xdb", re.DOTALL)
# The markers that open metadata or a comment, or that end an image.
_MARKER = re.compile(rb"\xff[\xd9\xe0-\xef\xfe]")
_FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]
_SRGB = ImageCms.createProfile("sRGB")

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_PIXELS


def read_upload(file: IO[bytes]) -> bytes:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise PhotoRefusedError(Reason.TOO_MANY_BYTES)
    return data


def open_picture(data: bytes, longest_side: int) -> Image.Image:
    """The pixels alone, no larger than `longest_side`: all metadata is left behind."""
    picture = _identify(data)
    try:
        profile = picture.info.get("icc_profile")
        picture = _resizable(picture, 2 * longest_side)
        picture.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS, reducing_gap=1.5)
        return _on_white(_in_srgb(ImageOps.exif_transpose(picture), profile))
    except Exception as error:  # The decoders raise errors of a dozen kinds for broken files.
        raise PhotoRefusedError(Reason.DAMAGED) from error


def _identify(data: bytes) -> Image.Image:
    too_large = PhotoRefusedError(Reason.TOO_MANY_PIXELS)
    try:
        picture = Image.open(io.BytesIO(data), formats=_FORMATS)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except Exception as error:
        raise PhotoRefusedError(Reason.NOT_AN_IMAGE) from error
    if picture.width * picture.height > MAX_PIXELS:
        raise too_large
    return picture


def _resizable(picture: Image.Image, longest_side: int) -> Image.Image:
    """Palettes resize badly, and 16-bit greys would be clipped to white."""
    if picture.mode in {"RGB", "L", "CMYK"}:
        return picture
    # Any other mode is copied on the way, so thin out a huge picture first.
    picture.thumbnail((longest_side, longest_side), Image.Resampling.NEAREST, reducing_gap=None)
    if picture.mode.startswith("I"):
        return picture.point(lambda level: level / 256).convert("L")
    return picture.convert("RGBA") if picture.mode in {"1", "P"} else picture


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones shoot in wider colour spaces, which look washed out once their profile is gone."""
    if not profile or picture.mode not in {"RGB", "CMYK"}:
        return picture
    try:
        converted = ImageCms.profileToProfile(picture, io.BytesIO(profile), _SRGB, outputMode="RGB")
    except ImageCms.PyCMSError:
        return picture
    return converted or picture


def _on_white(picture: Image.Image) -> Image.Image:
    layer = picture.convert("RGBA")
    page = Image.new("RGB", picture.size, "white")
    page.paste(layer, mask=layer)
    return page


@dataclass(frozen=True)
class Prepared:
    image: bytes
    thumbnail: bytes
    width: int
    height: int

    @property
    def digest(self) -> str:
        return sha256(self.image).hexdigest()

    @property
    def stored_bytes(self) -> int:
        return len(self.image) + len(self.thumbnail)


def prepare(file: IO[bytes]) -> Prepared:
    """Raises PhotoRefusedError. A photo that was stored before keeps its very bytes."""
    data = read_upload(file)
    picture = open_picture(data, LONGEST_SIDE)
    width, height = picture.size
    image = data if _is_as_stored(data, picture.size) else _jpeg(picture, quality=85)
    picture.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return Prepared(image, _jpeg(picture, quality=78), width, height)


def _is_as_stored(data: bytes, size: tuple[int, int]) -> bool:
    """Whether this is a JPEG of this size that holds its pixels and nothing else."""
    if not (_BARE_START.match(data) and data.endswith(b"\xff\xd9")):
        return False
    return len(_MARKER.findall(data)) == 2 and Image.open(io.BytesIO(data)).size == size


def _jpeg(picture: Image.Image, quality: int) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=quality, optimize=True)
    return buffer.getvalue()
