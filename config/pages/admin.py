"""The admin of the host's About page."""

from django.contrib import admin
from django.utils.translation import gettext_noop

from config.kit.forms import MergingModelForm
from config.pages.models import AboutPage

# Django's French for these fits only masculine nouns. Marking them here lets ours replace it.
gettext_noop("Delete selected %(verbose_name_plural)s")
gettext_noop(" By %(filter_title)s ")
# Django's French gives "Ajout de utilisateur", and "1 résultat (2 résultats)".
gettext_noop("Add %s")
gettext_noop("Change %s")
gettext_noop("View %s")
gettext_noop("%(full_result_count)s total")


@admin.register(AboutPage)
class AboutPageAdmin(admin.ModelAdmin[AboutPage]):
    form = MergingModelForm
    list_display = ["language", "is_published"]
    list_filter = ["is_published"]
    search_fields = ["introduction", "contact", "legal_notice"]
