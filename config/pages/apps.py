from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.utils.translation import gettext_lazy as _


class PagesConfig(AppConfig):
    name = "config.pages"
    verbose_name = _("Site")


class AdminConfig(admin_apps.AdminConfig):
    """Stands in for `django.contrib.admin`, to give it our admin site."""

    default = False
    default_site = "config.pages.admin_site.AdminSite"
