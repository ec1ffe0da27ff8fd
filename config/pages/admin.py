"""The admin site as a whole, and the host's own page."""

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.utils.translation import gettext_noop

from config.kit.forms import MergingModelForm
from config.pages.models import AboutPage

admin.site.site_header = admin.site.site_title = "Casse-tête"
# Through the site's own login page, so that its rate limits hold here too.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

# Django's French for these fits masculine nouns only. Listed here, they get ours.
gettext_noop("Delete selected %(verbose_name_plural)s")
gettext_noop(" By %(filter_title)s ")


@admin.register(AboutPage)
class AboutPageAdmin(admin.ModelAdmin[AboutPage]):
    form = MergingModelForm
    list_display = ["language", "is_published"]
    list_filter = ["is_published"]
    search_fields = ["introduction", "contact", "legal_notice"]
