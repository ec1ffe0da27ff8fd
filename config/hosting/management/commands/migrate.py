from typing import Any

from django.core.management.commands import migrate

from config.hosting import schema


class Command(migrate.Command):
    """Django's command, in one transaction, so that being killed leaves nothing half done."""

    def handle(self, *args: Any, **options: Any) -> None:
        if options["check_unapplied"] or options["plan"]:
            super().handle(*args, **options)
            return
        with schema.one_transaction():
            super().handle(*args, **options)

    def migration_progress_callback(self, *args: Any, **kwargs: Any) -> None:
        schema.check_deferred_constraints()
        super().migration_progress_callback(*args, **kwargs)
