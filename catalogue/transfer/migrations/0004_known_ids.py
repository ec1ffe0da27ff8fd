"""Any stored puzzle may be in an export already, so its id is known from now on."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("transfer", "0003_rows_and_checks")]

    operations = [
        migrations.RunSQL(
            "INSERT INTO transfer_knownid (owner_id, uuid) SELECT owner_id, uuid FROM catalogue_puzzle",
            "DELETE FROM transfer_knownid",
        )
    ]
