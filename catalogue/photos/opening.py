from catalogue.photos.images import MAX_BYTES, open_picture, read_upload
from catalogue.photos.refusals import PhotoRefusedError

__all__ = ["MAX_BYTES", "PhotoRefusedError", "open_picture", "read_upload"]
