from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from config.kit.preferences import PlayerPreferences
from memori.models.options import LEVEL_CHOICES, Mode

LONGEST_NAME = 20


class Company(models.TextChoices):
    ALONE = "alone", _("Just me")
    DEVICE = "device", _("Taking turns")
    ROOM = "room", _("In a room")


class Preferences(PlayerPreferences):
    """What a player last chose on the pages that start a game."""

    level = models.PositiveSmallIntegerField(_("level"), choices=LEVEL_CHOICES, default=1)
    mode = models.CharField(_("mode"), max_length=10, choices=Mode, default=Mode.STANDARD)
    company = models.CharField(_("players"), max_length=6, choices=Company, default=Company.ALONE)
    names = models.JSONField(_("names"), default=list, blank=True)
    name = models.CharField(_("name in rooms"), max_length=LONGEST_NAME, blank=True)
    pace = models.FloatField(_("seconds a letter"), null=True, blank=True)
    self_paced = models.BooleanField(_("self-paced"), default=False)
    singly = models.BooleanField(_("letters shown singly"), default=False)
    spoken = models.BooleanField(_("letters spoken"), default=False)
    phrase_language = models.CharField(
        _("language of the phrases"), max_length=2, choices=settings.LANGUAGES, blank=True
    )
    first_length = models.PositiveSmallIntegerField(_("starting length"), null=True, blank=True)
    digits = models.BooleanField(_("digits"), default=False)
    backwards = models.BooleanField(_("backwards"), default=False)
    spelled = models.BooleanField(_("spelling words"), default=False)
