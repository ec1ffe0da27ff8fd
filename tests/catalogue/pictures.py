"""Image files as phones and browsers send them."""

import io

import zxingcpp
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def encoded(picture, kind="JPEG", **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def upload(colour="teal", size=(60, 40), kind="JPEG", name="box.jpg", **options):
    return SimpleUploadedFile(name, encoded(Image.new("RGB", size, colour), kind, **options))


def barcode_photo(code, tilt=0):
    symbol = zxingcpp.create_barcode(code, zxingcpp.BarcodeFormat.EAN13)
    bars = Image.fromarray(zxingcpp.write_barcode_to_image(symbol, scale=4))
    picture = bars.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor=200)
    return SimpleUploadedFile("shop.jpg", encoded(picture))


def stored_files(folder=""):
    folders, files = default_storage.listdir(folder)
    return files + [file for inner in folders for file in stored_files(f"{folder}{inner}/")]


def as_file(uploaded):
    """An upload as Playwright takes it."""
    return {"name": uploaded.name, "mimeType": "image/jpeg", "buffer": uploaded.read()}
