"""Players' settings."""

from django.contrib import admin

from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import PlayAdmin
from config.kit.forms import MergingModelForm
from mastermind.models import (
    Preferences,
)

MENU_MEMORY = ("mode", "level", "pegs", "colours", "max_repeats", "rows")


@admin.register(Preferences)
class PreferencesAdmin(PlayAdmin[Preferences]):
    form = MergingModelForm
    list_display = ["player", "level", "palette", "peg_style", "accessible", *Preferences.AIDS]
    list_filter = [GuestFilter, "accessible", "palette", "peg_style", *Preferences.AIDS]
    list_select_related = ["player"]
    search_fields = ["player__username", "player__email"]
    fields = ("player", *Preferences.CHOICES, "accessible", *Preferences.AIDS, *MENU_MEMORY)
    # The menu checks a format as a whole, and only it writes one.
    readonly_fields = ("player", *MENU_MEMORY)
