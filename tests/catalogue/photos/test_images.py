"""What becomes of an uploaded file before it is stored."""

import io
import struct
import zlib
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageCms

from catalogue.photos.images import MAX_BYTES, prepare
from catalogue.photos.refusals import PhotoRefusedError
from tests.catalogue.pictures import encoded, upload

# 64 × 48, red on the left and blue on the right.
HEIC = Path(__file__).with_name("halves.heic")


def kept(data):
    return Image.open(io.BytesIO(prepare(io.BytesIO(data)).image))


def is_near(pixel, colour):
    return all(abs(a - b) < 25 for a, b in zip(pixel, colour, strict=True))


def png_claiming(width, height):
    data = bytearray(upload(kind="PNG").read())
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_location(kind):
    picture = Image.new("RGB", (60, 40), "blue")
    picture.paste("red", (0, 0, 30, 40))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: "home-address"}
    data = encoded(picture, kind, exif=exif, xmp=b"home-address", comment="home-address")
    assert b"home-address" in data
    prepared = prepare(io.BytesIO(data))
    assert b"home-address" not in prepared.image + prepared.thumbnail
    assert (prepared.width, prepared.height) == (40, 60)
    assert is_near(kept(data).getpixel((20, 5)), (255, 0, 0))


def test_heic_is_read():
    picture = kept(HEIC.read_bytes())
    assert (picture.format, picture.size) == ("JPEG", (64, 48))
    assert is_near(picture.getpixel((60, 24)), (0, 0, 255))


@pytest.mark.parametrize(
    ("picture", "kind", "colour"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (Image.new("RGB", (9, 9), "red").convert("P"), "PNG", (255, 0, 0)),
        (Image.new("I;16", (9, 9), 0x8000), "PNG", (128, 128, 128)),
        (Image.new("CMYK", (9, 9), (255, 0, 0, 0)), "JPEG", (0, 255, 255)),
    ],
)
def test_other_colour_modes_keep_their_look(picture, kind, colour):
    assert is_near(kept(encoded(picture, kind)).getpixel((4, 4)), colour)


@pytest.mark.parametrize(
    "profile",
    [ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), b"broken"],
    ids=["sound", "broken"],
)
def test_a_colour_profile_is_applied_or_passed_over(profile):
    picture = kept(upload("red", icc_profile=profile).read())
    assert is_near(picture.getpixel((4, 4)), (255, 0, 0))
    assert "icc_profile" not in picture.info


def linear_profile():
    """sRGB with its curves made straight, under which a level of 128 shows as 188."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    start = profile.index(b"para")
    profile[start + 8 : start + 16] = struct.pack(">HHI", 0, 0, 0x10000)
    return bytes(profile)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_colours_are_converted_with_or_without_transparency(mode):
    picture = Image.new("RGB", (9, 9), "grey").convert(mode, palette=Image.Palette.ADAPTIVE)
    data = encoded(picture, "PNG", icc_profile=linear_profile())
    assert is_near(kept(data).getpixel((4, 4)), (188, 188, 188))


def test_a_mistyped_tag_does_not_stop_a_photo_from_being_turned():
    orientation = struct.pack(">HHIHH", ExifTags.Base.Orientation, 3, 1, 6, 0)
    text_for_a_fraction = struct.pack(">HHI4s", ExifTags.Base.XResolution, 2, 3, b"72")
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x02" + orientation + text_for_a_fraction + bytes(4)
    assert kept(upload(exif=exif).read()).size == (40, 60)


def test_a_large_heic_with_two_images_gives_its_first():
    first, second = (Image.new("RGB", (2560, 64), colour) for colour in ("red", "blue"))
    picture = kept(encoded(first, "HEIF", save_all=True, append_images=[second]))
    assert picture.size == (2400, 60)
    assert is_near(picture.getpixel((9, 9)), (255, 0, 0))


def webp_claiming(width, height):
    data = bytearray(upload(kind="WEBP").read())
    data[26:30] = struct.pack("<HH", width, height)
    return bytes(data)


def jpeg_claiming(width, height, **options):
    data = upload(**options).read()
    return data.replace(struct.pack(">BHH", 8, 40, 60), struct.pack(">BHH", 8, height, width))


def test_a_plain_jpeg_of_100_megapixels_fits_in_memory():
    assert kept(jpeg_claiming(10_000, 10_000, subsampling=0)).size == (2400, 2400)


def test_a_large_photo_is_shrunk_and_gets_a_thumbnail():
    prepared = prepare(upload(size=(4800, 1200)))
    assert Image.open(io.BytesIO(prepared.image)).size == (2400, 600)
    assert Image.open(io.BytesIO(prepared.thumbnail)).size == (560, 140)


def test_a_stored_photo_is_not_compressed_again_but_nothing_rides_along():
    stored = prepare(upload(kind="PNG")).image
    assert prepare(io.BytesIO(stored)).image == stored
    assert b"home" not in prepare(io.BytesIO(stored + b"home\xff\xd9")).image


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", "not a JPEG"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (lambda: upload(kind="GIF").read(), "not a JPEG"),
        (lambda: upload(size=(900, 900)).read()[:2000], "damaged"),
        (lambda: HEIC.read_bytes()[:-30], "damaged"),
        (lambda: png_claiming(10_001, 10_000), "100 megapixels"),
        (lambda: png_claiming(90_000, 90_000), "100 megapixels"),
        (lambda: webp_claiming(9_900, 9_900), "too much memory above 25 megapixels"),
        (lambda: jpeg_claiming(9_900, 9_900, progressive=True, subsampling=0), "too much memory"),
        (lambda: png_claiming(1, 90_000_000), "too much memory"),
        (lambda: upload().read().ljust(MAX_BYTES + 1, b"\0"), "25 MB"),
    ],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_each_refusal_names_its_cause(make, reason):
    with pytest.raises(PhotoRefusedError, match=reason):
        prepare(io.BytesIO(make()))
