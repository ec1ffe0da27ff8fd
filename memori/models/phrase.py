"""Texts to play in place of random strings: the site's phrases, and members' own lists."""

import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from memori.rules.options import FIRST_LENGTH, LAST_LENGTH, LEAST_LENGTH
from memori.rules.phrases import is_typable, letters_of

LONGEST_TEXT = 80
MOST_LINES = 200
MOST_LISTS = 100
MOST_LINES_NAMED = 10

_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")


def validate_phrase(text: str, least: int = FIRST_LENGTH) -> None:
    if not is_typable(text):
        raise ValidationError(
            gettext("Use the letters A to Z, with any accents and punctuation. Spell numbers out.")
        )
    if not least <= (length := len(letters_of(text))) <= LAST_LENGTH:
        raise ValidationError(
            gettext("A phrase has from %(least)s to %(most)s letters. This one has %(length)s."),
            params={"least": least, "most": LAST_LENGTH, "length": length},
        )


def validate_lines(text: str) -> None:
    """Names the lines that cannot be played, by their numbers in the text as it was pasted."""
    lines = {number: line.strip() for number, line in enumerate(text.splitlines(), 1)}
    lines = {number: line for number, line in lines.items() if line}
    if not lines:
        raise ValidationError(gettext("Type or paste at least one word."))
    if len(lines) > MOST_LINES:
        message = gettext("A list has at most %(most)s lines. This one has %(count)s.")
        raise ValidationError(message % {"most": MOST_LINES, "count": len(lines)})
    faults = [
        gettext("Line %(number)s, “%(line)s”: %(fault)s")
        % {"number": number, "line": Truncator(line).chars(30), "fault": fault}
        for number, line in lines.items()
        if (fault := _fault_of(line))
    ]
    if (more := len(faults) - MOST_LINES_NAMED) > 0:
        message = ngettext(
            "%(count)s more line cannot be played.", "%(count)s more lines cannot be played.", more
        )
        faults[MOST_LINES_NAMED:] = [message % {"count": more}]
    if faults:
        raise ValidationError(faults)


def _fault_of(line: str) -> str:
    if len(line) > LONGEST_TEXT:
        return gettext("A line has at most %(most)s characters.") % {"most": LONGEST_TEXT}
    try:
        validate_phrase(line, LEAST_LENGTH)
    except ValidationError as error:
        return error.messages[0]
    return ""


def _spelling(text: str) -> str:
    """The same for two texts that differ only by case, spacing or kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_APOSTROPHES).casefold().split())


class PhraseQuerySet(models.QuerySet["Phrase"]):
    def texts_in(self, language: str) -> list[str]:
        return list(self.filter(language=language).values_list("text", flat=True))


class Phrase(models.Model):
    language = models.CharField(_("language"), max_length=2, choices=settings.LANGUAGES)
    text = models.CharField(_("text"), max_length=LONGEST_TEXT, validators=[validate_phrase])

    objects = PhraseQuerySet.as_manager()

    class Meta:
        verbose_name = _("phrase")
        verbose_name_plural = _("phrases")
        constraints = [
            models.UniqueConstraint(fields=["language", "text"], name="memori_phrase_once")
        ]

    def __str__(self) -> str:
        return self.text

    def clean(self) -> None:
        spelling = _spelling(self.text)
        for other in Phrase.objects.exclude(pk=self.pk).texts_in(self.language):
            if _spelling(other) == spelling:
                message = gettext("This phrase already exists, as “%(text)s”.") % {"text": other}
                raise ValidationError({"text": message})


class WordList(models.Model):
    """A member's words or phrases. Others meet them only in the rooms that use them."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="memori_lists",
        verbose_name=_("owner"),
    )
    title = models.CharField(_("title"), max_length=60)
    text = models.TextField(
        _("words or phrases"), max_length=MOST_LINES * 100, validators=[validate_lines]
    )
    language = models.CharField(_("language"), max_length=2, choices=settings.LANGUAGES)
    accents_count = models.BooleanField(_("accents count"), default=False)

    class Meta:
        verbose_name = _("word list")
        verbose_name_plural = _("word lists")
        ordering = ["title", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("memori:edit_list", args=[self.pk])

    @property
    def lines(self) -> list[str]:
        """Without blank lines and repeats."""
        first_of: dict[str, str] = {}
        for line in self.text.splitlines():
            first_of.setdefault(_spelling(line), " ".join(line.split()))
        return [line for line in first_of.values() if line]
