import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import memori.models.phrase


class Migration(migrations.Migration):
    dependencies = [
        ("memori", "0002_phrases"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="WordList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=60, verbose_name="title")),
                (
                    "text",
                    models.TextField(
                        max_length=20000,
                        validators=[memori.models.phrase.validate_lines],
                        verbose_name="words or phrases",
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("fr", "Français")],
                        max_length=2,
                        verbose_name="language",
                    ),
                ),
                ("accents_count", models.BooleanField(default=False, verbose_name="accents count")),
            ],
            options={
                "verbose_name": "word list",
                "verbose_name_plural": "word lists",
                "ordering": ["title", "pk"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="memori_one_seat_each",
        ),
        migrations.AddField(
            model_name="game",
            name="accents_count",
            field=models.BooleanField(default=False, verbose_name="accents count"),
        ),
        migrations.AddField(
            model_name="game",
            name="backwards",
            field=models.BooleanField(default=False, verbose_name="backwards"),
        ),
        migrations.AddField(
            model_name="game",
            name="digits",
            field=models.BooleanField(default=False, verbose_name="digits"),
        ),
        migrations.AddField(
            model_name="game",
            name="ended_by_admin",
            field=models.BooleanField(default=False, verbose_name="ended by an admin"),
        ),
        migrations.AddField(
            model_name="game",
            name="first_length",
            field=models.PositiveSmallIntegerField(default=3, verbose_name="starting length"),
        ),
        migrations.AddField(
            model_name="game",
            name="mode",
            field=models.CharField(
                choices=[
                    ("standard", "1989 rules"),
                    ("practice", "Practice"),
                    ("phrases", "Phrases"),
                    ("self-paced", "Self-paced"),
                    ("span", "Span test"),
                    ("list", "Word list"),
                ],
                default="standard",
                max_length=10,
                verbose_name="mode",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="role",
            field=models.CharField(
                choices=[
                    ("player", "plays"),
                    ("watcher", "only watches"),
                    ("removed", "removed by the host"),
                    ("spare", "second seat, not ranked"),
                ],
                default="player",
                max_length=7,
                verbose_name="role",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="span",
            field=models.FloatField(blank=True, null=True, verbose_name="span"),
        ),
        migrations.AddField(
            model_name="game",
            name="spelled",
            field=models.BooleanField(default=False, verbose_name="spelling words"),
        ),
        migrations.AddField(
            model_name="preferences",
            name="backwards",
            field=models.BooleanField(default=False, verbose_name="backwards"),
        ),
        migrations.AddField(
            model_name="preferences",
            name="digits",
            field=models.BooleanField(default=False, verbose_name="digits"),
        ),
        migrations.AddField(
            model_name="preferences",
            name="first_length",
            field=models.PositiveSmallIntegerField(
                blank=True, null=True, verbose_name="starting length"
            ),
        ),
        migrations.AddField(
            model_name="preferences",
            name="spelled",
            field=models.BooleanField(default=False, verbose_name="spelling words"),
        ),
        migrations.AddField(
            model_name="room",
            name="accents_count",
            field=models.BooleanField(default=False, verbose_name="accents count"),
        ),
        migrations.AddField(
            model_name="room",
            name="active_until",
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False),
        ),
        migrations.AddField(
            model_name="room",
            name="backwards",
            field=models.BooleanField(default=False, verbose_name="backwards"),
        ),
        migrations.AddField(
            model_name="room",
            name="digits",
            field=models.BooleanField(default=False, verbose_name="digits"),
        ),
        migrations.AddField(
            model_name="room",
            name="ended_by",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("finished", "Everyone had finished"),
                    ("player", "A player"),
                    ("admin", "An admin"),
                ],
                editable=False,
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="first_length",
            field=models.PositiveSmallIntegerField(default=3, verbose_name="starting length"),
        ),
        migrations.AddField(
            model_name="room",
            name="is_locked",
            field=models.BooleanField(default=False, verbose_name="locked"),
        ),
        migrations.AddField(
            model_name="room",
            name="join_code",
            field=models.CharField(
                blank=True, max_length=6, null=True, unique=True, verbose_name="join code"
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="mode",
            field=models.CharField(
                choices=[
                    ("standard", "1989 rules"),
                    ("practice", "Practice"),
                    ("phrases", "Phrases"),
                    ("self-paced", "Self-paced"),
                    ("span", "Span test"),
                    ("list", "Word list"),
                ],
                default="standard",
                max_length=10,
                verbose_name="mode",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="spelled",
            field=models.BooleanField(default=False, verbose_name="spelling words"),
        ),
        migrations.AddField(
            model_name="room",
            name="step",
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="room",
            name="strings",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="room",
            name="teacher",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="version",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="round",
            name="was_lost",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="preferences",
            name="mode",
            field=models.CharField(
                choices=[
                    ("standard", "1989 rules"),
                    ("practice", "Practice"),
                    ("phrases", "Phrases"),
                    ("self-paced", "Self-paced"),
                    ("span", "Span test"),
                    ("list", "Word list"),
                ],
                default="standard",
                max_length=10,
                verbose_name="mode",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="ended_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="ended"),
        ),
        migrations.AddField(
            model_name="wordlist",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memori_lists",
                to=settings.AUTH_USER_MODEL,
                verbose_name="owner",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="word_list",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="memori.wordlist",
                verbose_name="word list",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="word_list",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="memori.wordlist",
                verbose_name="word list",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "mode", "score"], name="memori_bests"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("role__in", ["player", "watcher"])),
                fields=("room", "player"),
                name="memori_one_seat_each",
            ),
        ),
    ]
