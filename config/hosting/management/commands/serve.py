import os
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection

from catalogue import samples
from config.hosting import schema, server, static_files
from config.hosting.environment import program
from config.hosting.files import photo_store
from config.kit.addresses import is_every_interface, network_address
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
            photo_store().check_reachable()
            with _one_server_at_a_time():
                is_new = self.upgrade_database()
                # Everything but the photos works without the store, so this is no error.
                warning = photo_store().warning()
                if warning:
                    self.warn(warning)
                if demo and is_new:
                    samples.create()
                static_files.collect_if_changed()
                self.greet(address, port)
        except PhotoStoreError as error:
            advice = "Check CASSE_TETE_S3_URL, and that the bucket exists"
            raise CommandError(f"The photo store cannot be opened ({error}). {advice}.") from None
        except (OSError, OperationalError) as error:
            raise CommandError(f"The site cannot start ({error}).") from None
        server.run(address, port, workers)

    def upgrade_database(self) -> bool:
        """Applies the migrations that the database lacks. Returns whether it was empty."""
        if schema.applied() == schema.known():
            return False
        with schema.one_transaction():
            # Read again, since another server may have migrated while this one waited.
            before = schema.applied()
            schema.refuse_if_newer(before, "This database")
            schema.migrate()
            # Last, so that an upgrade which fails or is killed leaves no copy behind.
            if before and connection.vendor == "sqlite":
                copy = schema.copy_sqlite_aside()
                days = schema.COPY_LIFETIME.days
                self.stdout.write(f"The database is upgraded. Its former state is in {copy}.")
                self.stdout.write(f"That copy will be deleted in {days} days.")
        return not before

    def warn(self, warning: str) -> None:
        self.stdout.write(self.style.WARNING(warning))

    def greet(self, address: str, port: int) -> None:
        for line in _where_to_open(address, port):
            self.stdout.write(self.style.SUCCESS(line))
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl+C stops it.")
        public = settings.PUBLIC_ADDRESS
        if public and public.is_https and not settings.TRUSTED_PROXIES:
            advice = "Set CASSE_TETE_PROXIES to your proxy's address, such as 127.0.0.1"
            self.warn(f"{advice}, or all visitors share rate limits.")
        if not User.objects.filter(is_superuser=True).exists():
            self.stdout.write(f"There is no admin yet. Make one: {program()} createsuperuser")
        self.stdout.flush()


def _where_to_open(address: str, port: int) -> list[str]:
    listening = f"[{address}]" if ":" in address else address
    if settings.PUBLIC_ADDRESS:
        origin = settings.PUBLIC_ADDRESS.origin
        return [f"Casse-tête is at {origin}/ (listening on {listening}:{port})"]
    if is_every_interface(address):
        return [
            f"Casse-tête is at http://127.0.0.1:{port}/",
            f"On a phone or another device of this network: http://{network_address()}:{port}/",
        ]
    return [f"Casse-tête is at http://{listening}:{port}/"]


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    """Servers that share a data folder may start together."""
    with (settings.DATA_DIR / "start.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            # A connection must not be inherited by the workers.
            connection.close()
            close_pool = getattr(connection, "close_pool", None)
            if close_pool:
                close_pool()
