"""The WSGI application, for `serve` and for any other WSGI server."""

import os

from django.core.signals import request_finished
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_wsgi_application()

# These modules import models, so Django has to be set up first.
from config.hosting import receiving, tidying  # noqa: E402

application = receiving.accept_chunked_bodies(django_application)

# Here and not in an app, so that commands and test clients never tidy as a side effect.
request_finished.connect(tidying.HourlyTidier(), weak=False)
# Django's own receiver runs before the tidying, which would otherwise keep its connection.
request_finished.connect(close_old_connections, dispatch_uid="after-tidying")
