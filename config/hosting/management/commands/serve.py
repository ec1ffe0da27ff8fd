import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from catalogue import samples
from config.hosting import schema, server, static_files
from config.kit.addresses import network_address, parse_address
from config.kit.models import User
from config.kit.outages import PhotoStoreError


class Command(BaseCommand):
    help = "Brings the database and the static files up to date, then serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        workers = min(os.cpu_count() or 1, 4)
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 admits other devices")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=workers, help="server processes")
        parser.add_argument("--demo", action="store_true", help="give a new database samples")

    def handle(self, *, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        if not 0 < port < 65536:
            raise CommandError("Choose a --port from 1 to 65535.")
        if workers < 1:
            raise CommandError("Give --workers a number from 1 up.")
        address = server.claim_address(host.strip("[]"), port)
        server.release_reserve()
        try:
            if check_store := getattr(default_storage, "check", None):
                check_store()
            with schema.one_server_at_a_time():
                self.upgrade_database(demo=demo)
                static_files.collect_if_changed()
                self.greet(address, port)
        except PhotoStoreError as error:
            advice = "Check CASSE_TETE_S3_URL, and that the bucket exists"
            raise CommandError(f"The photo store cannot be opened ({error}). {advice}.") from None
        except (OSError, OperationalError) as error:
            raise CommandError(f"The site cannot start ({error}).") from None
        server.run(address, port, workers)

    def upgrade_database(self, *, demo: bool) -> None:
        applied = schema.applied()
        schema.refuse_if_newer(applied, "This database")
        if applied == schema.known():
            return
        if applied and connection.vendor == "sqlite":
            copy = schema.copy_sqlite_aside()
            self.stdout.write(f"Upgrading the database. Its former state is kept in {copy}.")
        call_command("migrate", interactive=False, verbosity=0)
        if demo and not applied:
            samples.create()

    def greet(self, address: str, port: int) -> None:
        for line in _addresses(address, port):
            self.stdout.write(self.style.SUCCESS(line))
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl+C stops it.")
        public = settings.PUBLIC_ADDRESS
        if public and public.is_https and not settings.TRUSTED_PROXIES:
            advice = "Set CASSE_TETE_PROXIES to your proxy's address, such as 127.0.0.1"
            self.stdout.write(self.style.WARNING(f"{advice}, or all visitors share rate limits."))
        if not User.objects.filter(is_superuser=True).exists():
            self.stdout.write(f"There is no admin yet. Make one: {_program()} createsuperuser")
        self.stdout.flush()


def _addresses(address: str, port: int) -> list[str]:
    listening = f"[{address}]" if ":" in address else address
    if settings.PUBLIC_ADDRESS:
        origin = settings.PUBLIC_ADDRESS.origin
        return [f"Casse-tête is at {origin}/ (listening on {listening}:{port})"]
    if (parsed := parse_address(address)) and parsed.is_unspecified:
        return [
            f"Casse-tête is at http://127.0.0.1:{port}/",
            f"On a phone or another device of this network: http://{network_address()}:{port}/",
        ]
    return [f"Casse-tête is at http://{listening}:{port}/"]


def _program() -> str:
    """This command line as the user can type it again."""
    if Path(sys.argv[0]).name != "manage.py":
        return "casse-tete"
    python = Path(sys.executable)
    shown = python.relative_to(Path.cwd()) if python.is_relative_to(Path.cwd()) else python
    return f"{shown} {sys.argv[0]}"
