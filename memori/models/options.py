"""The columns that store `rules.Options`."""

from dataclasses import fields
from typing import Any

from django.conf import settings
from django.db import models
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from memori import rules
from memori.models.phrase import Phrase, WordList
from memori.rules.options import FASTEST_BEAT_MS, FIRST_LENGTH, LEVELS, SLOWEST_BEAT_MS, Options

LEVEL_CHOICES = [(level, format_lazy("{} {}", _("Level"), level)) for level in LEVELS]
OPTION_NAMES = [field.name for field in fields(Options)]


class Mode(models.TextChoices):
    STANDARD = rules.Mode.STANDARD.value, _("1989 rules")
    PRACTICE = rules.Mode.PRACTICE.value, pgettext_lazy("memori", "Practice")
    PHRASES = rules.Mode.PHRASES.value, _("Phrases")
    SELF_PACED = rules.Mode.SELF_PACED.value, _("Self-paced")
    SPAN = rules.Mode.SPAN.value, _("Span test")
    LIST = rules.Mode.LIST.value, _("Word list")


class Dictation(models.TextChoices):
    TEACHER = "teacher", _("read by the teacher")
    DEVICE = "device", _("read by the device")


class WithOptions(models.Model):
    mode = models.CharField(_("mode"), max_length=10, choices=Mode, default=Mode.STANDARD)
    level = models.PositiveSmallIntegerField(_("level"), choices=LEVEL_CHOICES)
    beat_ms = models.PositiveSmallIntegerField(_("beat (ms)"), null=True, blank=True)
    singly = models.BooleanField(_("letters shown singly"), default=False)
    spoken = models.BooleanField(_("letters spoken"), default=False)
    phrase_language = models.CharField(
        _("language of the phrases"), max_length=2, choices=settings.LANGUAGES, blank=True
    )
    first_length = models.PositiveSmallIntegerField(_("starting length"), default=FIRST_LENGTH)
    digits = models.BooleanField(_("digits"), default=False)
    backwards = models.BooleanField(_("backwards"), default=False)
    spelled = models.BooleanField(_("spelling words"), default=False)
    accents_count = models.BooleanField(_("accents count"), default=False)
    marks_count = models.BooleanField(_("apostrophes and hyphens count"), default=False)
    dictation = models.CharField(_("dictation"), max_length=7, choices=Dictation, blank=True)
    word_list = models.ForeignKey(
        WordList,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("word list"),
    )

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                name="%(app_label)s_%(class)s_known_level",
                condition=models.Q(level__in=list(LEVELS)),
            ),
            models.CheckConstraint(
                name="%(app_label)s_%(class)s_safe_beat",
                condition=models.Q(beat_ms__range=(FASTEST_BEAT_MS, SLOWEST_BEAT_MS)),
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.mode = self.options.mode
        super().save(*args, **kwargs)

    @property
    def options(self) -> Options:
        return Options(**{name: getattr(self, name) for name in OPTION_NAMES})

    def load_phrases(self) -> list[str]:
        """The texts that its strings are chosen from. Random strings need none."""
        if self.mode == Mode.LIST:
            return self.word_list.lines if self.word_list else []
        if self.phrase_language:
            return Phrase.objects.texts_in(self.phrase_language)
        return []
