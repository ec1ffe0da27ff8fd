"""Django's French cuts each month to three letters (“Aoû”, “Jui”). Ours takes precedence."""

from django.utils.translation import gettext_noop as _

SHORT_NAMES = [_("jan"), _("feb"), _("mar"), _("jun"), _("jul"), _("aug"), _("sep")]
