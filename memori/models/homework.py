"""Homework, and the practice of one's own list, which is the same without a teacher."""

from datetime import date, timedelta
from random import SystemRandom
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from config.kit.text import fold
from memori.models import codes
from memori.models.phrase import LONGEST_TEXT, WordList, WordSource
from memori.models.preferences import LONGEST_NAME
from memori.models.room import draw_code
from memori.rules import Reason, RefusedError
from memori.rules.spelling import Try, practice_order, queue_after, spelling_of

USUAL_DURATION = timedelta(days=7)
LONGEST_DURATION = timedelta(days=365)
KEPT_AFTER_END = timedelta(days=90)
MOST_HOMEWORK = 200
MOST_PUPILS = 200
COPIED_FROM_LIST = ["title", "text", "sentences", "language", "accents_count"]


def draw_homework_code() -> str:
    """A field's default, which the migrations import by this name."""
    return codes.join_code(codes.HOMEWORK_CODE_LENGTH)


class HomeworkQuerySet(models.QuerySet["Homework"]):
    def set_from(self, word_list: WordList, last_day: date) -> "Homework":
        homework = Homework(
            owner_id=word_list.owner_id,
            word_list=word_list,
            last_day=last_day,
            time_zone=timezone.get_current_timezone_name(),
        )
        homework.copy_list()
        homework.save()
        return homework

    def reachable(self) -> Self:
        """The link and the code close while the teacher's account is suspended."""
        return self.filter(owner__is_active=True)

    def expired(self) -> Self:
        return self.filter(last_day__lt=timezone.localdate() - KEPT_AFTER_END)

    def with_pupil_count(self) -> Self:
        return self.annotate(pupil_count=models.Count("pupils")).order_by("-last_day", "-pk")


class Homework(WordSource):
    """A copy of a list, so that the teacher can edit the list for next week."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="memori_homework",
        verbose_name=_("owner"),
    )
    word_list = models.ForeignKey(
        WordList,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="homework",
        verbose_name=_("word list"),
    )
    # The secret part of its URL.
    code = models.SlugField(_("code"), max_length=10, unique=True, default=draw_code)
    join_code = models.CharField(
        _("join code"),
        max_length=codes.HOMEWORK_CODE_LENGTH,
        unique=True,
        default=draw_homework_code,
    )
    last_day = models.DateField(_("last day"), db_index=True)
    # The teacher's. The homework ends at midnight there.
    time_zone = models.CharField(_("time zone"), max_length=64)
    set_at = models.DateTimeField(pgettext_lazy("homework", "set"), default=timezone.now)

    objects = HomeworkQuerySet.as_manager()

    class Meta:
        verbose_name = pgettext_lazy("one", "homework")
        verbose_name_plural = pgettext_lazy("several", "homework")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        """The link that pupils are given."""
        return reverse("memori:homework", args=[self.code])

    @property
    def results_url(self) -> str:
        return reverse("memori:homework_results", args=[self.code])

    @property
    def is_over(self) -> bool:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone)) > self.last_day

    @property
    def kept_until(self) -> date:
        return self.last_day + KEPT_AFTER_END

    @property
    def differs_from_list(self) -> bool:
        if self.word_list is None:
            return False
        return any(
            getattr(self, name) != getattr(self.word_list, name) for name in COPIED_FROM_LIST
        )

    def copy_list(self) -> None:
        """Takes the list as it is now, without saving."""
        for name in COPIED_FROM_LIST:
            setattr(self, name, getattr(self.word_list, name))

    def pupil_named(self, name: str) -> "Pupil | None":
        for pupil in self.pupils.all():
            if fold(pupil.name) == fold(name):
                return pupil
        return None

    def check_vacancy(self, player: User | None, name: str) -> "Pupil | None":
        """Returns the player's pupil of that name, if any. Refuses a name that cannot join."""
        namesake = self.pupil_named(name)
        if namesake and player and namesake.player_id == player.pk:
            return namesake
        if self.is_over:
            raise RefusedError(Reason.HOMEWORK_OVER)
        if namesake:
            raise RefusedError(namesake.why_name_is_refused_to(player))
        if self.pupils.count() >= MOST_PUPILS:
            raise RefusedError(Reason.HOMEWORK_FULL, most=MOST_PUPILS)
        return None

    @transaction.atomic
    def join(self, player: User, name: str) -> "Pupil":
        self.lock()
        pupil = self.check_vacancy(player, name)
        if pupil is None:
            pupil = self.pupils.create(player=player, name=name)
        return pupil

    def lock(self) -> None:
        """Until the transaction ends, nobody else takes a name."""
        self.refresh_from_db(from_queryset=Homework.objects.select_for_update())


class PupilQuerySet(models.QuerySet["Pupil"]):
    def reachable_by(self, player: User) -> Self:
        return self.filter(player=player).exclude(homework__owner__is_active=False)

    def in_homework(self) -> Self:
        """Leaves out the members who practise their own lists."""
        return self.exclude(homework=None).select_related("homework").order_by("pk")

    def with_open_homework(self) -> list["Pupil"]:
        """Those whose homework ends soonest come first."""
        # The teacher's date may be behind the reader's, so the exact test is `is_over`.
        earliest = timezone.localdate() - timedelta(days=2)
        pupils = self.filter(homework__last_day__gte=earliest).select_related("homework")
        return [pupil for pupil in pupils.order_by("homework__last_day", "pk") if not pupil.is_over]


class Pupil(models.Model):
    """A name in a homework, or a member who practises their own list.

    Children who share a browser are one player, and each of them is a pupil of that player.
    """

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="memori_pupils",
        verbose_name=_("player"),
    )
    homework = models.ForeignKey(
        Homework,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="pupils",
        verbose_name=pgettext_lazy("one", "homework"),
    )
    word_list = models.OneToOneField(
        WordList, models.CASCADE, null=True, blank=True, verbose_name=_("word list")
    )
    name = models.CharField(_("name"), max_length=LONGEST_NAME, blank=True)

    objects = PupilQuerySet.as_manager()

    class Meta:
        verbose_name = _("pupil")
        verbose_name_plural = _("pupils")
        constraints = [
            models.CheckConstraint(
                name="memori_pupil_has_one_source",
                condition=models.Q(homework__isnull=False, word_list__isnull=True)
                | models.Q(homework__isnull=True, word_list__isnull=False),
            )
        ]

    def __str__(self) -> str:
        # Without the name, which the admin's log would keep after the pupil is deleted.
        return gettext("Pupil %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        if self.word_list:
            return self.word_list.get_absolute_url()
        return reverse("memori:pupil", args=[self.pk])

    @property
    def source(self) -> WordSource:
        source = self.homework or self.word_list
        if source is None:
            raise self.DoesNotExist
        return source

    @property
    def is_over(self) -> bool:
        return self.homework is not None and self.homework.is_over

    def why_name_is_refused_to(self, player: User | None) -> Reason:
        """The name may be this player's own, typed on this device before a login or a logout."""
        if not self.player.is_guest:
            return Reason.PUPIL_NAME_IN_AN_ACCOUNT
        if player and not player.is_guest:
            return Reason.PUPIL_NAME_OF_A_GUEST
        return Reason.PUPIL_NAME_TAKEN

    def test(self) -> "Visit | None":
        return self.visits.filter(is_test=True).first()

    def last_practice(self) -> "Visit | None":
        return self.visits.filter(is_test=False, turn__gt=0).order_by("pk").last()

    @transaction.atomic
    def start_practice(self) -> "Visit":
        self._lock_while_open()
        answers = Answer.objects.filter(visit__pupil=self).order_by("pk")
        tries = [Try(*row) for row in answers.values_list("visit", "word", "is_right")]
        queue = practice_order(self.source.lines, tries)
        unused = self.visits.filter(is_test=False, turn=0).order_by("pk").last()
        if unused and unused.queue == queue:
            return unused
        return self.visits.create(queue=queue, word_count=len(queue))

    @transaction.atomic
    def start_test(self) -> "Visit":
        """A pupil has one test, so this returns the one that was begun, if any."""
        self._lock_while_open()
        test = self.test()
        if test:
            return test
        queue = self.source.lines
        SystemRandom().shuffle(queue)
        return self.visits.create(is_test=True, queue=queue, word_count=len(queue))

    def _lock_while_open(self) -> None:
        self.refresh_from_db(from_queryset=Pupil.objects.select_for_update())
        if self.is_over:
            raise RefusedError(Reason.HOMEWORK_OVER)


class Visit(models.Model):
    """One pass through the words: a practice, or the test."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="visits", verbose_name=_("pupil"))
    is_test = models.BooleanField(_("test"), default=False)
    # The words left to ask, the current one first.
    queue = models.JSONField(editable=False)
    word_count = models.PositiveSmallIntegerField(editable=False)
    # How many answers were given.
    turn = models.PositiveIntegerField(default=0, editable=False)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)

    class Meta:
        verbose_name = _("practice or test")
        verbose_name_plural = _("practices and tests")
        constraints = [
            models.UniqueConstraint(
                fields=["pupil"], condition=models.Q(is_test=True), name="memori_one_test_each"
            )
        ]

    def __str__(self) -> str:
        return gettext("Visit %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("memori:visit", args=[self.pk])

    @property
    def word(self) -> str:
        """The word that is being asked."""
        return str(self.queue[0])

    @property
    def words_done(self) -> int:
        return self.word_count - len(self.queue)

    def first_tries(self) -> list["Answer"]:
        """The first answer of this visit to each word."""
        first_by_word: dict[str, Answer] = {}
        for answer in self.answers.all():
            first_by_word.setdefault(answer.word, answer)
        return list(first_by_word.values())

    @transaction.atomic
    def answer(self, turn: int, typed: str) -> "Answer":
        if turn != self.turn or not self.queue:
            raise RefusedError(Reason.OUT_OF_TURN)
        if self.pupil.is_over:
            raise RefusedError(Reason.HOMEWORK_OVER)
        strict = self.pupil.source.accents_count
        spelling = spelling_of(typed, strict=strict)
        if not spelling:
            raise RefusedError(Reason.EMPTY_WORD)
        word = self.word
        is_right = spelling == spelling_of(word, strict=strict)
        self._advance(queue_after(self.queue, comes_back=not is_right and not self.is_test))
        earlier = Answer.objects.filter(
            visit__pupil=self.pupil_id, visit__is_test=self.is_test, word=word
        )
        return self.answers.create(
            turn=turn, word=word, typed=typed, is_right=is_right, is_first=not earlier.exists()
        )

    def _advance(self, queue: list[str]) -> None:
        """Stores the next turn, unless another request has just played this one."""
        finished_at = None if queue else timezone.now()
        unchanged = Visit.objects.filter(pk=self.pk, turn=self.turn)
        if not unchanged.update(turn=self.turn + 1, queue=queue, finished_at=finished_at):
            raise RefusedError(Reason.OUT_OF_TURN)
        self.turn += 1
        self.queue = queue
        self.finished_at = finished_at


class Answer(models.Model):
    visit = models.ForeignKey(
        Visit, models.CASCADE, related_name="answers", verbose_name=_("practice or test")
    )
    turn = models.PositiveIntegerField(editable=False)
    word = models.CharField(_("word"), max_length=LONGEST_TEXT)
    typed = models.TextField(_("answer"))
    is_right = models.BooleanField(_("right answer"))
    # The pupil's first answer ever to this word in practice, or their answer in the test.
    is_first = models.BooleanField(_("first try"))

    class Meta:
        verbose_name = _("spelling answer")
        verbose_name_plural = _("spelling answers")
        ordering = ["turn"]
        constraints = [models.UniqueConstraint(fields=["visit", "turn"], name="memori_answer_once")]

    def __str__(self) -> str:
        return gettext("Answer %(number)s") % {"number": self.turn + 1}
