from catalogue.photos.images import Prepared, prepare

__all__ = ["Prepared", "prepare"]
