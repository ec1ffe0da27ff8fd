"""The choices for a column, in groups."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from catalogue.jigsaw.facts import Fact
from catalogue.transfer.reading.vocabulary import Target
from catalogue.wording import LABELS

TARGET_GROUPS = {
    _("No field of its own"): {
        Target.EXTRA: _("Notes, with the header"),
        Target.DROP: _("Leave out"),
    },
    _("Details"): {
        Target.TITLE: _("Title"),
        Target.BRAND: _("Brand"),
        Target.ARTIST: _("Artist"),
        Target.BARCODE: _("Barcode"),
        Target.STATUS: _("Status"),
        Target.ACQUIRED: _("Date acquired"),
        Target.PRICE: _("Price"),
        Target.MISSING_PIECES: _("Missing pieces"),
        Target.RATING: _("Rating"),
        Target.PLACE: _("Where it is kept"),
        Target.TAGS: _("Tags"),
        Target.NOTES: _("Notes"),
        Target.CREATED_AT: _("Date added"),
    },
    _("Pieces and size"): {
        Target.BOX_PIECES: _("Count on the box"),
        **{Target(fact): LABELS[fact] for fact in Fact},
        Target.GRID: _("Columns × rows"),
        Target.IRREGULAR: _("No regular grid"),
        Target.WIDTH: _("Width"),
        Target.HEIGHT: _("Height"),
        Target.SIZE: _("Width × height"),
    },
    pgettext_lazy("import", "Solve"): {
        Target.DONE: _("Completed (yes or no)"),
        Target.FINISHED: _("Date finished"),
        Target.SECONDS: _("Time taken"),
        Target.COMPANIONS: _("With whom"),
    },
}
