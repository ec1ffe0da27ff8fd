"""What the pages of a practice or a test show."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext

from memori.models import Answer, Visit, WordList
from memori.rules.comparison import Pair, compare_spelling

# static/css/memori/homework.css has a type size for words of up to each of these lengths.
WORD_SIZES = (5, 8, 12, 16)


@dataclass(frozen=True)
class Miss:
    """A wrong answer beside its word."""

    answer: Answer
    strict: bool

    @cached_property
    def words(self) -> list[list[Pair]]:
        return compare_spelling(self.answer.word, self.answer.typed, strict=self.strict)


@dataclass(frozen=True)
class Question:
    """The screen of a visit that is under way."""

    visit: Visit
    # The answer that was just given, if any.
    answer: Answer | None = None

    @cached_property
    def miss(self) -> Miss | None:
        """A test tells nothing until it is over."""
        if self.answer is None or self.answer.is_right or self.visit.is_test:
            return None
        return Miss(self.answer, self.visit.pupil.source.accents_count)

    @property
    def was_right(self) -> bool:
        return self.answer is not None and self.answer.is_right and not self.visit.is_test

    @property
    def title(self) -> str:
        if self.visit.is_test:
            place = {"number": self.visit.words_done + 1, "total": self.visit.word_count}
            return gettext("Word %(number)s of %(total)s") % place
        if self.miss:
            return gettext("Not quite")
        return gettext("Right! Next word") if self.was_right else gettext("Look at the word")

    @cached_property
    def sentence(self) -> str:
        return self.visit.pupil.source.examples().get(self.visit.word, "")

    @property
    def word_size(self) -> int:
        for size in WORD_SIZES:
            if len(self.visit.word) <= size:
                return size
        return WORD_SIZES[-1]


class Summary:
    """How a visit went, by the first answer to each word."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        tries = visit.first_tries()
        strict = visit.pupil.source.accents_count
        self.asked = len(tries)
        self.right = [answer.word for answer in tries if answer.is_right]
        self.misses = [Miss(answer, strict) for answer in tries if not answer.is_right]


def summary_of(visit: Visit | None) -> Summary | None:
    return Summary(visit) if visit else None


def entries_as_understood(word_list: WordList) -> dict[str, object]:
    """Each entry with its example sentence, and the sentences that go with none."""
    examples = word_list.examples()
    sentences = word_list.sentences.splitlines()
    return {
        "entries": [(line, examples.get(line, "")) for line in word_list.lines],
        "unused_sentences": [one for one in sentences if one not in examples.values()],
    }
