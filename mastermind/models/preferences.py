"""What a player chooses: how a game is played, and how it looks."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from config.kit.preferences import PlayerPreferences
from mastermind import board
from mastermind.levels import CUSTOM_DEFAULT
from mastermind.rules import Format


class Mode(models.TextChoices):
    CLASSIC = board.CLASSIC, _("Classic")
    LAST_CHANCE = board.LAST_CHANCE, _("Last chance")
    DAILY = board.DAILY, _("Daily challenge")
    PUZZLE = board.PUZZLE, pgettext_lazy("mode", "Puzzle")
    TRAINING = board.TRAINING, _("Training")


MENU_MODES = [(mode.value, mode.label) for mode in (Mode.CLASSIC, Mode.LAST_CHANCE)]


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    INTERMEDIATE = "intermediate", _("Intermediate")
    HARD = "hard", _("Hard")
    EXTREME = "extreme", _("Extreme")
    RANDOM = "random", _("Random challenge")
    CUSTOM = "custom", _("Custom")


class ModeAndFormat(models.Model):
    mode = models.CharField(_("mode"), max_length=12, choices=Mode, default=Mode.CLASSIC)
    level = models.CharField(_("level"), max_length=12, choices=Level, default=Level.EASY)
    pegs = models.PositiveSmallIntegerField(_("pegs"), default=CUSTOM_DEFAULT.pegs)
    colours = models.PositiveSmallIntegerField(_("colours"), default=CUSTOM_DEFAULT.colours)
    max_repeats = models.PositiveSmallIntegerField(
        _("most pegs of one colour"), default=CUSTOM_DEFAULT.max_repeats
    )
    rows = models.PositiveSmallIntegerField(_("rows"), default=CUSTOM_DEFAULT.rows)

    class Meta:
        abstract = True

    @property
    def format(self) -> Format:
        return Format(self.pegs, self.colours, self.max_repeats, self.rows)


class Setup(ModeAndFormat):
    """How a game is played. Preferences hold the next game's, and each game its own."""

    AIDS = ("shows_count", "warns")

    shows_count = models.BooleanField(_("count the codes that still fit"), default=False)
    warns = models.BooleanField(_("warn me when a clue rules my guess out"), default=False)

    class Meta:
        abstract = True

    @property
    def aids(self) -> dict[str, bool]:
        return {name: getattr(self, name) for name in self.AIDS}

    @property
    def has_aids(self) -> bool:
        return self.shows_count or self.warns


class Palette(models.TextChoices):
    BRIGHT = "bright", pgettext_lazy("palette", "Bright")
    SOFT = "soft", pgettext_lazy("palette", "Soft")
    DEEP = "deep", pgettext_lazy("palette", "Deep")


class PegStyle(models.TextChoices):
    MARBLE = "marble", _("Marbles")
    BUTTON = "button", _("Buttons")
    TILE = "tile", _("Tiles")


class ClueColours(models.TextChoices):
    PLAIN = "plain", _("Ink")
    RED = "red", _("Red and white")
    GREEN = "green", _("Green and amber")


class ClueForm(models.TextChoices):
    PEGS = "pegs", _("Small pegs")
    NUMBERS = "numbers", _("Numbers")


class Newest(models.TextChoices):
    BOTTOM = "bottom", _("At the bottom")
    TOP = "top", _("At the top")


class Spacing(models.TextChoices):
    ROOMY = "roomy", _("Roomy")
    COMPACT = "compact", _("Compact")


class Marking(models.TextChoices):
    NUMBER = "number", _("Numbers")
    LETTER = "letter", _("Letters")
    SHAPE = "shape", _("Shapes")


class Looks(models.Model):
    """Display settings. A choice becomes a class of the page, such as `palette-soft`."""

    CHOICES = ("palette", "peg_style", "clue_colours", "clue_form", "newest", "spacing", "marking")

    palette = models.CharField(_("palette"), max_length=8, choices=Palette, default=Palette.BRIGHT)
    peg_style = models.CharField(
        _("peg style"), max_length=8, choices=PegStyle, default=PegStyle.MARBLE
    )
    clue_colours = models.CharField(
        _("clue colours"), max_length=8, choices=ClueColours, default=ClueColours.PLAIN
    )
    clue_form = models.CharField(
        _("clue form"), max_length=8, choices=ClueForm, default=ClueForm.PEGS
    )
    newest = models.CharField(
        _("newest guess"), max_length=8, choices=Newest, default=Newest.BOTTOM
    )
    spacing = models.CharField(_("spacing"), max_length=8, choices=Spacing, default=Spacing.ROOMY)
    accessible = models.BooleanField(
        _("mark the pegs"),
        default=False,
        help_text=_("Flat discs with a sign of their own. Clues become squares and circles."),
    )
    marking = models.CharField(_("signs"), max_length=8, choices=Marking, default=Marking.NUMBER)

    class Meta:
        abstract = True

    @property
    def css_classes(self) -> str:
        classes = [f"{name}-{getattr(self, name)}".replace("_", "-") for name in self.CHOICES]
        if self.accessible:
            classes.append("accessible")
        return " ".join(classes)


class Preferences(PlayerPreferences, Looks, Setup):  # noqa: DJ008
    """A player's settings and last choice in the menu. The format is the Advanced panel's."""
