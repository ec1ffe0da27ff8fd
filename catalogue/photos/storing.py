from catalogue.photos.storage import add_photo, attach, bytes_used, check_quota, write_files

__all__ = ["add_photo", "attach", "bytes_used", "check_quota", "write_files"]
