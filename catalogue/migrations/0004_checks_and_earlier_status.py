from django.conf import settings
from django.db import migrations, models

import catalogue.models.indexes


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0003_fold_keys"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="puzzle",
            name="puzzle_search",
        ),
        migrations.AddField(
            model_name="puzzle",
            name="check_method",
            field=models.CharField(
                blank=True,
                choices=[
                    ("counted", "Counted from photos"),
                    ("built", "Built"),
                    ("typed", "Typed"),
                ],
                max_length=7,
                verbose_name="how it was checked",
            ),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="checked_on",
            field=models.DateField(blank=True, null=True, verbose_name="checked on"),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="earlier_status",
            field=models.CharField(
                blank=True,
                choices=[
                    ("waiting", "Waiting"),
                    ("in_progress", "In progress"),
                    ("completed", "Completed"),
                    ("wishlist", "Wish list"),
                    ("gone", "Gone"),
                ],
                default="",
                editable=False,
                max_length=11,
            ),
        ),
        migrations.AddField(
            model_name="solve",
            name="checked_seconds",
            field=models.PositiveIntegerField(blank=True, editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=catalogue.models.indexes.SqliteCoveringIndex(
                fields=[
                    "owner",
                    "created_at",
                    "id",
                    "status",
                    "shown_pieces",
                    "title_key",
                    "brand_key",
                    "barcode_key",
                    "public_text",
                    "tag_keys",
                    "private_text",
                ],
                name="puzzle_search",
            ),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["barcode_key", "owner"], name="puzzle_by_barcode_key"),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["brand_key", "owner"], name="puzzle_by_brand_key"),
        ),
    ]
