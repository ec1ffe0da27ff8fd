"""Turns an upload into an upright sRGB picture, and into the two JPEG files that are kept.

Decoding takes much memory, so a view calls these functions inside `photo_work()`.
"""

import io
import math
import re
from dataclasses import dataclass
from hashlib import sha256
from typing import IO

import pillow_heif
from PIL import ExifTags, Image, ImageCms, PngImagePlugin
from PIL.JpegImagePlugin import JpegImageFile

from catalogue.photos.refusals import PhotoRefusedError, Reason

MAX_BYTES = 25 * 2**20
MAX_PIXELS = 100_000_000
# With the rest of a worker, this stays under 700 MB.
MAX_DECODING_BYTES = 505_000_000
LONGEST_SIDE = 2400
THUMBNAIL_SIDE = 560

# A JFIF header with no embedded thumbnail, followed at once by the quantisation tables.
_BARE_START = re.compile(rb"\xff\xd8\xff\xe0\x00\x10JFIF\x00.{9}\xff\xdb", re.DOTALL)
# The markers that open metadata or a comment, or that end an image.
_MARKER = re.compile(rb"\xff[\xd9\xe0-\xef\xfe]")
# Quick shrinking stops at this many times the size wanted, and a fine filter does the rest.
_SPARE_DETAIL = 1.5
# Each row and column has buffers of its own, which is what a very thin image costs.
_BYTES_A_LINE = 100
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]
_SRGB = ImageCms.createProfile("sRGB")

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
PngImagePlugin.MAX_TEXT_MEMORY = 8 * 2**20


def read_upload(file: IO[bytes]) -> bytes:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise PhotoRefusedError(Reason.TOO_MANY_BYTES)
    return data


def open_picture(data: bytes, longest_side: int) -> Image.Image:
    """The pixels alone, no larger than `longest_side`: all metadata is left behind."""
    picture = _identify(data)
    _plan_decoding(picture, data, longest_side)
    try:
        return _decoded(picture, longest_side)
    except Exception as error:  # The decoders raise errors of a dozen kinds for broken files.
        raise PhotoRefusedError(Reason.DAMAGED) from error
    finally:
        picture.close()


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


def _plan_decoding(picture: Image.Image, data: bytes, longest_side: int) -> None:
    """Has a JPEG decoded no larger than needed, and refuses what would not fit in memory."""
    width, height = picture.size
    bytes_per_pixel = 0.0
    if isinstance(picture, JpegImageFile):
        bytes_per_pixel = _jpeg_working_bytes(picture, data)
        scale = _SPARE_DETAIL * longest_side / max(width, height)
        picture.draft(None, (math.ceil(width * scale), math.ceil(height * scale)))
    share_decoded = picture.width * picture.height / (width * height)
    bytes_per_pixel += _peak_bytes(picture) * share_decoded
    needed = bytes_per_pixel * width * height + _BYTES_A_LINE * (width + height)
    if needed > MAX_DECODING_BYTES:
        most = int(MAX_DECODING_BYTES / needed * width * height / 1e6)
        raise PhotoRefusedError(Reason.TOO_MUCH_MEMORY, most=most)


def _peak_bytes(picture: Image.Image) -> float:
    """The memory that each pixel takes at the worst moment, as measured for each decoder."""
    if picture.format == "WEBP":
        return 20
    if picture.format == "HEIF":
        samples = {420: 1.5, 422: 2}.get(picture.info.get("chroma", 444), 3)
        if "A" in picture.mode:
            samples += 1
        bits: int = picture.info.get("bit_depth", 16)
        return 4 + 2 * samples * math.ceil(bits / 8)
    if picture.format == "PNG" and getattr(picture, "is_animated", False):
        return 9  # It keeps a second canvas.
    return 4.9


def _jpeg_working_bytes(picture: JpegImageFile, data: bytes) -> float:
    """The extra memory per pixel for a JPEG in several scans, which is held at full size."""
    # Pillow has stopped just after the first scan's header, whose length tells its channels.
    header = picture.fp.tell() - 8 - 2 * picture.layers if picture.fp else 0
    if data.startswith(b"\xff\xda", header) and not picture.info.get("progressive"):
        return 0
    samples = [across * down for _, across, down, _ in picture.layer] or [1]
    return 2 * sum(samples) / max(*samples, 1)


def _decoded(picture: Image.Image, longest_side: int) -> Image.Image:
    picture.load()
    profile = picture.info.get("icc_profile")
    turn = _turn(picture)
    picture = _resizable(picture, 2 * longest_side)
    size = (longest_side, longest_side)
    picture.thumbnail(size, Image.Resampling.LANCZOS, reducing_gap=_SPARE_DETAIL)
    if turn is not None:
        picture = picture.transpose(turn)
    if picture.mode == "CMYK":
        picture = _in_srgb(picture, profile)
        profile = None
    upright = _in_srgb(_on_white(picture), profile)
    upright.info.clear()
    return upright


def _turn(picture: Image.Image) -> Image.Transpose | None:
    """Pillow's `exif_transpose` writes all tags back, and so fails on any that is mistyped."""
    try:
        return _TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # noqa: BLE001 (broken metadata is no reason to refuse sound pixels)
        return None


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
    if not profile:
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
    """Returns the two files to store, or raises PhotoRefusedError.

    A photo that was stored before, as in an export, is not compressed a second time.
    """
    data = read_upload(file)
    picture = open_picture(data, LONGEST_SIDE)
    width, height = picture.size
    image = data
    if not _is_as_stored(data, picture.size):
        image = _jpeg(picture, quality=85)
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
