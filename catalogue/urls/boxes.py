"""Looking a box up, adding it, changing it, and its photos."""

from django.urls import path

from catalogue.views import barcodes, offline, photos, puzzles, shelf

urlpatterns = [
    path("barcode/", barcodes.look_up, name="barcode"),
    path("barcode/read/", barcodes.read, name="read_barcode"),
    path("puzzles/<int:pk>/bought/", barcodes.bought, name="bought"),
    path("offline/copy.json", offline.copy, name="offline_copy"),
    path("offline/service-worker.js", offline.service_worker, name="service_worker"),
    path("shelf/", shelf.shelf, name="shelf"),
    path("shelf/check/", shelf.check, name="shelf_check"),
    path("shelf/<int:pk>/undo/", shelf.undo, name="shelf_undo"),
    path("puzzles/add/", puzzles.add, name="add"),
    path("puzzles/<int:pk>/edit/", puzzles.edit, name="edit"),
    path("puzzles/<int:pk>/photos/", photos.add, name="add_photos"),
    path("photos/<int:pk>.jpg", photos.serve, {"field": "image"}, name="photo"),
    path("photos/<int:pk>-small.jpg", photos.serve, {"field": "thumbnail"}, name="thumbnail"),
    path("photos/<int:pk>/cover/", photos.make_cover, name="make_cover"),
    path("photos/<int:pk>/delete/", photos.delete, name="delete_photo"),
]
