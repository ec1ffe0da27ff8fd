from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue.models.puzzle import Puzzle


class PhotoFields(models.Model):
    """Made by `catalogue.photos.storage`, never straight from an upload."""

    image = models.FileField(_("image"), editable=False)
    thumbnail = models.FileField(editable=False)
    width = models.PositiveIntegerField(editable=False)
    height = models.PositiveIntegerField(editable=False)
    stored_bytes = models.PositiveIntegerField(_("bytes"), editable=False)
    digest = models.CharField("SHA-256", max_length=64, editable=False)
    position = models.IntegerField(
        _("position"), default=0, help_text=_("The lowest is the cover.")
    )

    class Meta:
        abstract = True

    def delete_files(self) -> None:
        for file in (self.image, self.thumbnail):
            if file.name:
                file.storage.delete(file.name)


class Photo(PhotoFields):
    puzzle = models.ForeignKey(
        Puzzle, models.CASCADE, related_name="photos", verbose_name=_("puzzle")
    )

    class Meta:
        verbose_name = _("photo")
        verbose_name_plural = _("photos")
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return gettext("Photo of %(puzzle)s") % {"puzzle": self.puzzle}

    def get_absolute_url(self) -> str:
        return reverse("catalogue:photo", args=[self.pk])

    def delete_files_on_commit(self) -> None:
        """A rollback must find the files intact."""
        transaction.on_commit(self.delete_files, robust=True)

    def make_cover(self) -> None:
        photos = Photo.objects.filter(puzzle=self.puzzle_id)
        self.position = photos.aggregate(first=models.Min("position", default=0))["first"] - 1
        photos.filter(pk=self.pk).update(position=self.position)


@receiver(post_delete, sender=Photo)
def _delete_files(instance: Photo, **_signal: Any) -> None:
    # A signal also sees cascades from a puzzle or a user.
    instance.delete_files_on_commit()
