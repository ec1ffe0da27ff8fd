"""Texts to play in place of random strings: the site's phrases, and members' own lists."""

import unicodedata
from dataclasses import replace

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from memori.rules.options import FIRST_LENGTH, LAST_LENGTH, Mode, Options
from memori.rules.pasting import read_list, without_markers
from memori.rules.phrases import APOSTROPHES, is_typable, letters_of
from memori.rules.spelling import match_sentences

LONGEST_TEXT = 80
LONGEST_SENTENCE = 200
MOST_LINES = 200
MOST_LISTS = 100
MOST_LINES_NAMED = 10

_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


def validate_phrase(text: str, least: int = FIRST_LENGTH) -> None:
    if not is_typable(text):
        raise ValidationError(
            gettext("Use the letters A to Z, with any accents and punctuation. Spell numbers out.")
        )
    length = len(letters_of(text))
    if not least <= length <= LAST_LENGTH:
        raise ValidationError(
            gettext("A phrase has from %(least)s to %(most)s letters. This one has %(length)s."),
            params={"least": least, "most": LAST_LENGTH, "length": length},
        )


def validate_lines(text: str) -> None:
    """Names the entries that cannot be played, by their lines in the text as it was pasted."""
    entries = read_list(text)
    if not entries:
        raise ValidationError(gettext("Type or paste at least one word."))
    if len(entries) > MOST_LINES:
        message = gettext("A list has at most %(most)s words or phrases. This one has %(count)s.")
        raise ValidationError(message % {"most": MOST_LINES, "count": len(entries)})
    faults = []
    for entry in entries:
        fault = _fault_of(entry.text)
        if fault:
            values = {"number": entry.line, "line": Truncator(entry.text).chars(30), "fault": fault}
            faults.append(gettext("Line %(number)s, “%(line)s”: %(fault)s") % values)
    more = len(faults) - MOST_LINES_NAMED
    if more > 0:
        message = ngettext(
            "%(count)s more line cannot be played.", "%(count)s more lines cannot be played.", more
        )
        faults[MOST_LINES_NAMED:] = [message % {"count": more}]
    if faults:
        raise ValidationError(faults)


def validate_sentences(text: str) -> None:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_LINES or any(len(line) > LONGEST_SENTENCE for line in lines):
        message = gettext("Give at most %(most)s sentences, each of up to %(length)s characters.")
        raise ValidationError(message % {"most": MOST_LINES, "length": LONGEST_SENTENCE})


def _fault_of(line: str) -> str:
    if len(line) > LONGEST_TEXT:
        return gettext("A line has at most %(most)s characters.") % {"most": LONGEST_TEXT}
    try:
        validate_phrase(line, least=1)
    except ValidationError as error:
        return error.messages[0]
    return ""


def entry_key(text: str) -> str:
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
        spelling = entry_key(self.text)
        for other in Phrase.objects.exclude(pk=self.pk).texts_in(self.language):
            if entry_key(other) == spelling:
                message = gettext("This phrase already exists, as “%(text)s”.") % {"text": other}
                raise ValidationError({"text": message})


class WordSource(models.Model):
    """The words of a list, or of the homework that was copied from one."""

    title = models.CharField(_("title"), max_length=60)
    # One entry a line.
    text = models.TextField(
        _("words or phrases"), max_length=MOST_LINES * 100, validators=[validate_lines]
    )
    sentences = models.TextField(
        _("example sentences"),
        max_length=MOST_LINES * LONGEST_SENTENCE,
        blank=True,
        validators=[validate_sentences],
    )
    language = models.CharField(_("language"), max_length=2, choices=settings.LANGUAGES)
    # Apostrophes and hyphens count along with accents.
    accents_count = models.BooleanField(_("spelling counts"), default=False)

    class Meta:
        abstract = True

    def clean(self) -> None:
        """Rewrites the text as one entry a line, and moves its examples to `sentences`."""
        entries = read_list(self.text)
        self.text = "\n".join(_without_repeats([entry.text for entry in entries]))
        sentences = self.sentences.splitlines() + [entry.sentence for entry in entries]
        self.sentences = "\n".join(_without_repeats(sentences))

    @property
    def lines(self) -> list[str]:
        """The entries. A list from an earlier release may be stored with its markers."""
        return _without_repeats(without_markers(self.text.splitlines()))

    def examples(self) -> dict[str, str]:
        """The example sentence of each entry that has one."""
        if not self.sentences:
            return {}
        return match_sentences(self.lines, self.sentences.splitlines())


class WordList(WordSource):
    """A member's words or phrases. Others see them only in class games and homework."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="memori_lists",
        verbose_name=_("owner"),
    )

    class Meta:
        verbose_name = _("word list")
        verbose_name_plural = _("word lists")
        ordering = ["title", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("memori:word_list", args=[self.pk])

    def apply_to(self, options: Options) -> Options:
        """The options of a game that plays this list as it is now."""
        return replace(
            options,
            mode=Mode.LIST,
            phrase_language=self.language,
            accents_count=self.accents_count,
            marks_count=self.accents_count,
        )


def _without_repeats(lines: list[str]) -> list[str]:
    """Also without blank lines and extra spaces."""
    first_by_spelling: dict[str, str] = {}
    for line in lines:
        if line.strip():
            first_by_spelling.setdefault(entry_key(line), " ".join(line.split()))
    return list(first_by_spelling.values())
