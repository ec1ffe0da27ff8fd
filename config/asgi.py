"""The ASGI application that `serve` runs: the WSGI one, behind a gateway for slow clients."""

# First, because it sets Django up.
from config import wsgi
from config.hosting.gateway import Gateway

application = Gateway(wsgi.application)
