from django.db import migrations, models

import config.kit.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="AboutPage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=config.kit.models.languages,
                        max_length=7,
                        unique=True,
                        verbose_name="language",
                    ),
                ),
                ("introduction", models.TextField(blank=True, verbose_name="introduction")),
                (
                    "contact",
                    models.TextField(
                        blank=True,
                        help_text="Web and email addresses become links.",
                        verbose_name="contact",
                    ),
                ),
                ("legal_notice", models.TextField(blank=True, verbose_name="legal notice")),
                ("is_published", models.BooleanField(default=True, verbose_name="published")),
            ],
            options={
                "verbose_name": "About page",
                "verbose_name_plural": "About pages",
            },
        ),
    ]
