from urllib.parse import urlsplit

from django.apps.registry import Apps
from django.db import migrations, models


def remove_typed_text(apps: Apps, schema_editor: object) -> None:
    """A stored message or query string may quote a title. The rest still catches a repeat."""
    for submission in apps.get_model("kit", "Submission").objects.iterator():
        submission.location = urlsplit(submission.location).path
        submission.cookies = [
            cookie for cookie in submission.cookies if not cookie.startswith("casse_tete_messages=")
        ]
        submission.save()


class Migration(migrations.Migration):
    dependencies = [("kit", "0002_submission")]

    operations = [
        migrations.RemoveField(model_name="submission", name="values"),
        migrations.AddField(
            model_name="submission", name="field_hashes", field=models.JSONField(default=list)
        ),
        migrations.RunPython(remove_typed_text, migrations.RunPython.noop),
    ]
