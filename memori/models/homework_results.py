"""What a teacher learns from a homework, for its page and its spreadsheet alike."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Q

from config.kit.text import fold
from memori.models.homework import Answer, Homework, Pupil
from memori.models.phrase import entry_key
from memori.rules.spelling import spelling_of


@dataclass(frozen=True)
class FirstTry:
    typed: str
    is_right: bool


@dataclass(frozen=True)
class Line:
    """The first tries of one pupil, or at one word. None stands for a word not asked yet."""

    tries: list[FirstTry | None]

    @property
    def answered(self) -> int:
        return len([one for one in self.tries if one])

    @property
    def unanswered(self) -> int:
        return len(self.tries) - self.answered

    @property
    def right(self) -> int:
        return len([one for one in self.tries if one and one.is_right])


@dataclass(frozen=True)
class Table:
    """Pupils by words."""

    is_test: bool
    rows: list[tuple[Pupil, Line]]

    @property
    def columns(self) -> list[Line]:
        by_word = zip(*(line.tries for _pupil, line in self.rows), strict=True)
        return [Line(list(tries)) for tries in by_word]

    @property
    def has_answers(self) -> bool:
        return any(line.answered for _pupil, line in self.rows)


@dataclass(frozen=True)
class Misspelling:
    word: str
    typed: str
    pupil_count: int


class HomeworkResults:
    def __init__(self, homework: Homework) -> None:
        self.homework = homework
        self.words = homework.lines
        # By key, so that a word keeps its answers when the teacher only changes its capitals.
        self._words_by_key = {entry_key(word): word for word in self.words}
        self._answers = Answer.objects.filter(visit__pupil__homework=homework).order_by()

    @cached_property
    def pupils(self) -> list[Pupil]:
        """By name, each with `practices_finished`."""
        is_finished = Q(visits__is_test=False, visits__finished_at__isnull=False)
        pupils = self.homework.pupils.annotate(
            practices_finished=Count("visits", filter=is_finished)
        )
        return sorted(pupils, key=lambda pupil: fold(pupil.name))

    @cached_property
    def tables(self) -> list[Table]:
        """Two tables: the first tries in practice, then the test."""
        columns = ["visit__is_test", "visit__pupil", "word", "typed", "is_right"]
        tries: dict[tuple[bool, int, str | None], FirstTry] = {}
        for row in self._answers.filter(is_first=True).order_by("pk").values_list(*columns):
            is_test, pupil_id, asked, typed, is_right = row
            word = self._words_by_key.get(entry_key(asked))
            tries.setdefault((is_test, pupil_id, word), FirstTry(typed, is_right))
        tables = []
        for is_test in (False, True):
            rows = []
            for pupil in self.pupils:
                line = Line([tries.get((is_test, pupil.pk, word)) for word in self.words])
                rows.append((pupil, line))
            tables.append(Table(is_test, rows))
        return tables

    @cached_property
    def misspellings(self) -> list[Misspelling]:
        """The wrong answers of practices and tests, commonest first. Each counts a pupil once."""
        wrong = self._answers.filter(is_right=False)
        pupils_by_spelling = defaultdict(set)
        as_typed = {}
        for pupil_id, asked, typed in wrong.values_list("visit__pupil", "word", "typed").distinct():
            word = self._words_by_key.get(entry_key(asked))
            if word is None:
                continue
            key = word, spelling_of(typed, strict=self.homework.accents_count)
            pupils_by_spelling[key].add(pupil_id)
            as_typed[key] = typed.lower()
        found = []
        for (word, spelling), pupils in pupils_by_spelling.items():
            found.append(Misspelling(word, as_typed[word, spelling], len(pupils)))
        return sorted(found, key=lambda one: (-one.pupil_count, fold(one.word), one.typed))
