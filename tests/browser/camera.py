"""Chromium's fake camera, which plays a video file in a loop."""

import numpy as np
import pytest
import zxingcpp
from PIL import Image

SIZE = (640, 480)
HEADER = f"YUV4MPEG2 W{SIZE[0]} H{SIZE[1]} F10:1 Ip A1:1 C420jpeg\nFRAME\n".encode()
NO_COLOUR = bytes([128]) * (SIZE[0] * SIZE[1] // 2)


class Camera:
    """Chromium reads the one frame again and again, so rewriting it changes what is filmed."""

    def __init__(self, path):
        self.path = path
        path.touch()
        self.show_lid()

    def launch(self, browser_type, options):
        flags = [
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream",
            f"--use-file-for-fake-video-capture={self.path}",
        ]
        return browser_type.launch(**options | {"args": options["args"] + flags})

    def show_lid(self):
        self._show(Image.linear_gradient("L").resize(SIZE))

    def show_barcode(self, code, symbology=zxingcpp.BarcodeFormat.EAN13):
        symbol = zxingcpp.create_barcode(code, symbology)
        label = Image.fromarray(np.asarray(zxingcpp.write_barcode_to_image(symbol, scale=3)))
        box = Image.new("L", SIZE, 200)
        box.paste(label, ((box.width - label.width) // 2, (box.height - label.height) // 2))
        self._show(box.rotate(8, Image.Resampling.BICUBIC, fillcolor=200))

    def _show(self, picture):
        with self.path.open("r+b") as video:
            video.write(HEADER + picture.tobytes() + NO_COLOUR)


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    return Camera(tmp_path_factory.mktemp("camera") / "video.y4m")


@pytest.fixture(scope="module")
def browser(browser_type, browser_type_launch_args, camera):
    """Takes the place of the usual browser in a module that imports it."""
    with camera.launch(browser_type, browser_type_launch_args) as browser:
        yield browser
