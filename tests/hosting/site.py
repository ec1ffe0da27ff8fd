"""A whole site in processes of its own, as a host runs it, on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg

ROOT = Path(__file__).parents[2]
POSTGRES = os.environ.get("TEST_DATABASE_URL", "")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return met


def new_database(copy_of="template1"):
    """The DATABASE_URL of an empty database of the kind under test, or of a copy of another."""
    if not POSTGRES:
        return ""
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]}")
    return f"{POSTGRES.rpartition('/')[0]}/{name}"


class Site:
    def __init__(self, folder, program=(sys.executable, ROOT / "manage.py"), **variables):
        self.folder, self.program = Path(folder), program
        ours = ("CASSE_TETE_", "DJANGO_", "DATABASE_URL", "AWS_")
        inherited = {name: text for name, text in os.environ.items() if not name.startswith(ours)}
        inherited |= {"AWS_EC2_METADATA_DISABLED": "true", "no_proxy": "*"}
        self.environment = inherited | {"CASSE_TETE_DATA_DIR": str(folder)} | variables

    def run(self, *arguments, status=0):
        """Gives all that the command printed."""
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder.parent,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    def serving(self, *arguments, port=None, workers=1):
        port = port or free_port()
        options = ["--port", str(port), "--workers", str(workers), *arguments]
        return Server(self, port, [*self.program, "serve", *options])


class Server:
    """Runs for the length of a `with` block."""

    def __init__(self, site, port, command):
        self.site, self.port, self.command = site, port, command
        self.log = site.folder.parent / f"serve-{port}.log"

    def __enter__(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.site.environment,
                cwd=self.site.folder.parent,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        with ExitStack() as on_failure:
            on_failure.callback(self.kill)
            self.wait_until_ready()
            on_failure.pop_all()
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def printed(self):
        return self.log.read_text()

    def wait_until_ready(self):
        # `serve` opens the port for an instant to try it, so listening alone proves nothing.
        def is_ready():
            return "Casse-tête is at" in self.printed and is_listening(self.port)

        wait_until(lambda: is_ready() or self.process.poll() is not None, seconds=120)
        assert is_ready(), self.printed

    def workers(self):
        """The folder of each in /proc."""
        children = subprocess.check_output(["pgrep", "-P", str(self.process.pid)], text=True)
        return [Path("/proc", pid) for pid in children.split()]

    def kill(self):
        """As a power cut would: every process at once, with no warning."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
