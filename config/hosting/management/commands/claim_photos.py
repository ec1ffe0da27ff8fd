from typing import Any

from django.core.management import BaseCommand, CommandError

from config.hosting import ownership, schema
from config.hosting.files import photo_store


class Command(BaseCommand):
    help = "Makes this database the owner of the photo store. The former owner stops deleting."

    def handle(self, **options: Any) -> None:
        if not schema.applied():
            raise CommandError("This database holds no site. Run `serve` or `restore` first.")
        try:
            ownership.claim(photo_store())
        except OSError as error:
            raise CommandError(f"The photo store cannot be written to ({error}).") from None
        self.stdout.write("This database now owns the photo store.")
