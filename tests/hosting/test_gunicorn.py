"""The usual way to deploy Django: `migrate`, `collectstatic`, then a WSGI server."""

import re
import sys

import pytest

from tests.hosting import journeys
from tests.hosting.chunks import check_chunked_bodies
from tests.hosting.services import running
from tests.hosting.site import ROOT, free_port, is_listening, wait_until
from tests.hosting.visitor import Visitor

pytestmark = pytest.mark.deployment


def test_the_whole_site_works_under_gunicorn(site):
    site.run("migrate")
    site.run("shell", "--no-imports", "-c", "from catalogue import samples; samples.create()")
    site.run("collectstatic", "--noinput")
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "config.wsgi", "--bind", f"127.0.0.1:{port}"]
    # Its control socket would otherwise go in the user's home.
    environment = site.environment | {"HOME": str(site.folder), "XDG_RUNTIME_DIR": str(site.folder)}
    with running(*command, env=environment, cwd=ROOT) as gunicorn:
        try:
            assert wait_until(lambda: is_listening(port))
            visitor = Visitor(port)
            script = re.search(r"/static/js/site\.\w{12}\.js", visitor.get("/").text)[0]
            assert "immutable" in visitor.get(script).headers["Cache-Control"]
            journeys.use_every_part(visitor)
            check_chunked_bodies(port)
        finally:
            gunicorn.terminate()
            gunicorn.wait(60)
