import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0002_sittings_and_sharing"),
        ("transfer", "0002_staged_grid_source"),
    ]

    operations = [
        migrations.CreateModel(
            name="Baseline",
            fields=[
                (
                    "puzzle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="baseline",
                        serialize=False,
                        to="catalogue.puzzle",
                    ),
                ),
                ("marks", models.TextField()),
                ("earlier", models.TextField(blank=True)),
            ],
            options={
                "verbose_name": "last imported row",
                "verbose_name_plural": "last imported rows",
            },
        ),
        migrations.AlterModelOptions(
            name="addition",
            options={"verbose_name": "imported puzzle", "verbose_name_plural": "imported puzzles"},
        ),
        migrations.AlterModelOptions(
            name="batch",
            options={"verbose_name": "batch of rows", "verbose_name_plural": "batches of rows"},
        ),
        migrations.AlterModelOptions(
            name="stagedloan",
            options={"verbose_name": "loan to import", "verbose_name_plural": "loans to import"},
        ),
        migrations.AlterModelOptions(
            name="stagedphoto",
            options={"verbose_name": "photo to import", "verbose_name_plural": "photos to import"},
        ),
        migrations.AlterModelOptions(
            name="stagedpuzzle",
            options={
                "verbose_name": "puzzle to import",
                "verbose_name_plural": "puzzles to import",
            },
        ),
        migrations.AlterModelOptions(
            name="stagedsolve",
            options={"verbose_name": "solve to import", "verbose_name_plural": "solves to import"},
        ),
        migrations.AddField(
            model_name="import",
            name="prefers_file",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="import",
            name="restored",
            field=models.PositiveIntegerField(
                default=0, verbose_name="puzzles put back as they were"
            ),
        ),
        migrations.AddField(
            model_name="stagedpuzzle",
            name="baseline",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="import",
            name="phase",
            field=models.CharField(
                choices=[
                    ("reading", "Reading the file"),
                    ("mapping", "Columns to check"),
                    ("planning", "Going through the puzzles"),
                    ("photos", "Preparing the photos"),
                    ("preview", "To confirm"),
                    ("done", "Imported"),
                    ("undoing", "Taking the import back"),
                    ("undone", "Undone"),
                ],
                default="reading",
                max_length=8,
                verbose_name="stage",
            ),
        ),
        migrations.CreateModel(
            name="StagedSitting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "started",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="started at"
                    ),
                ),
                ("ended", models.DateTimeField(blank=True, null=True, verbose_name="paused at")),
                ("puzzle_uuid", models.UUIDField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="transfer.import",
                    ),
                ),
            ],
            options={
                "verbose_name": "sitting to import",
                "verbose_name_plural": "sittings to import",
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("puzzle_uuid", models.UUIDField(null=True)),
                ("field", models.CharField(max_length=20)),
                (
                    "old",
                    models.JSONField(
                        default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder
                    ),
                ),
                ("new", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("is_conflict", models.BooleanField(default=False)),
                ("is_taken", models.BooleanField(default=True)),
                (
                    "job",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="transfer.import",
                    ),
                ),
            ],
            options={
                "verbose_name": "change made by an import",
                "verbose_name_plural": "changes made by an import",
                "indexes": [models.Index(fields=["job", "puzzle_uuid"], name="change_by_puzzle")],
            },
        ),
    ]
