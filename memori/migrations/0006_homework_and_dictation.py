import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import memori.models.homework
import memori.models.phrase
import memori.models.room


class Migration(migrations.Migration):
    dependencies = [
        ("memori", "0005_text_of_deleted_accounts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="dictation",
            field=models.CharField(
                blank=True,
                choices=[("teacher", "read by the teacher"), ("device", "read by the device")],
                max_length=7,
                verbose_name="dictation",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="marks_count",
            field=models.BooleanField(default=False, verbose_name="apostrophes and hyphens count"),
        ),
        migrations.AddField(
            model_name="game",
            name="pending_points",
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="room",
            name="dictation",
            field=models.CharField(
                blank=True,
                choices=[("teacher", "read by the teacher"), ("device", "read by the device")],
                max_length=7,
                verbose_name="dictation",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="lengths",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="room",
            name="marks_count",
            field=models.BooleanField(default=False, verbose_name="apostrophes and hyphens count"),
        ),
        migrations.AddField(
            model_name="wordlist",
            name="sentences",
            field=models.TextField(
                blank=True,
                max_length=40000,
                validators=[memori.models.phrase.validate_sentences],
                verbose_name="example sentences",
            ),
        ),
        migrations.AlterField(
            model_name="preferences",
            name="self_paced",
            field=models.BooleanField(default=False, verbose_name="self-paced"),
        ),
        migrations.AlterField(
            model_name="wordlist",
            name="accents_count",
            field=models.BooleanField(default=False, verbose_name="spelling counts"),
        ),
        migrations.CreateModel(
            name="Homework",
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
                    "sentences",
                    models.TextField(
                        blank=True,
                        max_length=40000,
                        validators=[memori.models.phrase.validate_sentences],
                        verbose_name="example sentences",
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
                (
                    "accents_count",
                    models.BooleanField(default=False, verbose_name="spelling counts"),
                ),
                (
                    "code",
                    models.SlugField(
                        default=memori.models.room.draw_code,
                        max_length=10,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                (
                    "join_code",
                    models.CharField(
                        default=memori.models.homework.draw_homework_code,
                        max_length=8,
                        unique=True,
                        verbose_name="join code",
                    ),
                ),
                ("last_day", models.DateField(db_index=True, verbose_name="last day")),
                ("time_zone", models.CharField(max_length=64, verbose_name="time zone")),
                (
                    "set_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="set"),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memori_homework",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="owner",
                    ),
                ),
                (
                    "word_list",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="homework",
                        to="memori.wordlist",
                        verbose_name="word list",
                    ),
                ),
            ],
            options={
                "verbose_name": "homework",
                "verbose_name_plural": "homework",
            },
        ),
        migrations.CreateModel(
            name="Pupil",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=20, verbose_name="name")),
                (
                    "homework",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pupils",
                        to="memori.homework",
                        verbose_name="homework",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memori_pupils",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "word_list",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="memori.wordlist",
                        verbose_name="word list",
                    ),
                ),
            ],
            options={
                "verbose_name": "pupil",
                "verbose_name_plural": "pupils",
            },
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_test", models.BooleanField(default=False, verbose_name="test")),
                ("queue", models.JSONField(editable=False)),
                ("word_count", models.PositiveSmallIntegerField(editable=False)),
                ("turn", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "started_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="started"),
                ),
                (
                    "finished_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="finished"),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="memori.pupil",
                        verbose_name="pupil",
                    ),
                ),
            ],
            options={
                "verbose_name": "practice or test",
                "verbose_name_plural": "practices and tests",
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.PositiveIntegerField(editable=False)),
                ("word", models.CharField(max_length=80, verbose_name="word")),
                ("typed", models.TextField(verbose_name="answer")),
                ("is_right", models.BooleanField(verbose_name="right answer")),
                ("is_first", models.BooleanField(verbose_name="first try")),
                (
                    "visit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="memori.visit",
                        verbose_name="practice or test",
                    ),
                ),
            ],
            options={
                "verbose_name": "spelling answer",
                "verbose_name_plural": "spelling answers",
                "ordering": ["turn"],
            },
        ),
        migrations.AddConstraint(
            model_name="pupil",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("homework__isnull", False), ("word_list__isnull", True)),
                    models.Q(("homework__isnull", True), ("word_list__isnull", False)),
                    _connector="OR",
                ),
                name="memori_pupil_has_one_source",
            ),
        ),
        migrations.AddConstraint(
            model_name="visit",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_test", True)),
                fields=("pupil",),
                name="memori_one_test_each",
            ),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("visit", "turn"), name="memori_answer_once"),
        ),
    ]
