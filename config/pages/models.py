from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.kit.models import languages


class AboutPageQuerySet(models.QuerySet["AboutPage"]):
    def published(self) -> "AboutPageQuerySet":
        return self.filter(is_published=True).exclude(introduction="", contact="", legal_notice="")


class AboutPage(models.Model):
    """What the host says of the site, in one language. The home page links to it once it exists."""

    language = models.CharField(_("language"), max_length=7, choices=languages, unique=True)
    introduction = models.TextField(_("introduction"), blank=True)
    contact = models.TextField(
        _("contact"), blank=True, help_text=_("Web and email addresses become links.")
    )
    legal_notice = models.TextField(_("legal notice"), blank=True)
    is_published = models.BooleanField(_("published"), default=True)

    objects = AboutPageQuerySet.as_manager()

    class Meta:
        verbose_name = _("About page")
        verbose_name_plural = _("About pages")

    def __str__(self) -> str:
        return self.get_language_display()

    def get_absolute_url(self) -> str:
        return reverse("about")

    def clean(self) -> None:
        if self.is_published and not (self.introduction or self.contact or self.legal_notice):
            raise ValidationError(_("Write at least one section, or leave the page unpublished."))
