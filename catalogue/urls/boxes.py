"""Looking a box up, adding it, changing it, and its photos."""

from django.urls import path

from catalogue.views import barcodes, photos, puzzles

urlpatterns = [
    path("barcode/", barcodes.look_up, name="barcode"),
    path("puzzles/add/", puzzles.add, name="add"),
    path("puzzles/<int:pk>/edit/", puzzles.edit, name="edit"),
    path("puzzles/<int:pk>/photos/", photos.add, name="add_photos"),
    path("photos/<int:pk>.jpg", photos.serve, {"field": "image"}, name="photo"),
    path("photos/<int:pk>-small.jpg", photos.serve, {"field": "thumbnail"}, name="thumbnail"),
    path("photos/<int:pk>/cover/", photos.make_cover, name="make_cover"),
    path("photos/<int:pk>/delete/", photos.delete, name="delete_photo"),
]
