"""Each way of installing, between the oldest and the newest of what the site stands on.

These download packages. `.ci/run` shows where NEWEST_PYTHON and OLDEST_SQLITE come from.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting import journeys
from tests.hosting.services import s3_server
from tests.hosting.site import ROOT, Server, Site, free_port, new_database
from tests.hosting.visitor import Visitor

pytestmark = pytest.mark.deployment
UV = Path(sys.executable).with_name("uv")


def uv(*arguments):
    subprocess.run([UV, "--quiet", *arguments], check=True, cwd=ROOT)


def named_by(variable):
    return os.environ.get(variable) or pytest.skip(f"This test needs a path in {variable}")


def use_every_part(site):
    with site.serving("--demo") as server:
        journeys.use_every_part(Visitor(server.port))
    assert "Traceback" not in server.printed
    return server.printed


def test_from_a_git_address_with_the_newest_libraries(tmp_path):
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    uv("pip", "install", "--python", tmp_path / "venv", f"git+{ROOT.as_uri()}")
    folders = {"CASSE_TETE_DATA_DIR": "", "XDG_DATA_HOME": str(tmp_path)}
    site = Site(tmp_path / "data", [tmp_path / "venv/bin/casse-tete"], **folders)
    assert "casse-tete createsuperuser" in use_every_part(site)
    assert (tmp_path / "casse-tete/db.sqlite3").exists()


def test_from_a_wheel_with_the_lowest_declared_versions(tmp_path):
    oldest_sqlite, venv = {"LD_PRELOAD": named_by("OLDEST_SQLITE")}, tmp_path / "venv"
    uv("venv", "--python", sys.executable, venv)
    uv("build", "--wheel", "--out-dir", tmp_path)
    lowest = ["--resolution", "lowest-direct", "--all-extras", "-r", "pyproject.toml"]
    uv("pip", "install", "--python", venv, *lowest)
    uv("pip", "install", "--python", venv, "--no-deps", *tmp_path.glob("*.whl"))
    # Python was built against a later SQLite, and names two functions that Django never calls.
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "lazy.pth").write_text("import os, sys; sys.setdlopenflags(os.RTLD_LAZY)")

    site = Site(tmp_path / "at-home", [venv / "bin/casse-tete"], **oldest_sqlite)
    version = "import sqlite3; print(sqlite3.sqlite_version_info < (3, 35))"
    assert site.run("shell", "--no-imports", "--command", version) == "True\n"
    use_every_part(site)
    with s3_server(tmp_path) as s3:
        extras = {"DATABASE_URL": new_database(), "CASSE_TETE_S3_URL": s3.url(s3.new_bucket())}
        use_every_part(Site(tmp_path / "hosted", site.program, **extras))


def test_make_run_on_the_newest_python(tmp_path):
    clone, port = tmp_path / "clone", free_port()
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    make = ["make", "-C", clone, f"PYTHON={named_by('NEWEST_PYTHON')}", f"ARGS=--port {port}"]
    site = Site(tmp_path / "data", MAKEFLAGS="")
    subprocess.run([*make, ".venv/.runtime"], env=site.environment, check=True)
    with Server(site, port, [*make, "run"]) as server:
        journeys.use_every_part(Visitor(port))
    assert "Traceback" not in server.printed
