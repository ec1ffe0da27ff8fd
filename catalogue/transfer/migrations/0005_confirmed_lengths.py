from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("transfer", "0004_known_ids"),
    ]

    operations = [
        migrations.AddField(
            model_name="stagedsitting",
            name="is_checked",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="stagedsolve",
            name="checked_seconds",
            field=models.PositiveIntegerField(blank=True, editable=False, null=True),
        ),
    ]
