from django.apps import AppConfig
from django.contrib.staticfiles.apps import StaticFilesConfig


class Hosting(AppConfig):
    name = "config.hosting"


class StaticFiles(StaticFilesConfig):
    # The site does not use these files of django-htmx. They import modules that the package lacks,
    # which would make `collectstatic` fail.
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "django_htmx/ext/*", "django_htmx/*-4*"]
