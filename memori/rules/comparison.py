"""Lines an answer up with what was shown, so that one missed letter or one swap is one slip."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from memori.rules.phrases import cells_of, letters_of
from memori.rules.play import Round
from memori.rules.strings import is_offensive


@dataclass(frozen=True)
class Pair:
    """`typed` is empty for a missed letter, and `shown` for one too many."""

    shown: str
    typed: str
    accents_count: bool = False
    # The second of two letters that changed places.
    ends_swap: bool = False

    @property
    def is_wrong(self) -> bool:
        return not self.shown or letters_of(self.shown, accents=self.accents_count) != self.typed

    @property
    def is_slip(self) -> bool:
        return self.is_wrong and not self.ends_swap


def compare(text: str, answer: str, *, accents: bool = False) -> list[list[Pair]]:
    """The pairs with the fewest slips, in the words of `text`."""
    pairs = list(_align(letters_of(text, accents=accents), answer))
    words = []
    for cells in cells_of(text):
        word = []
        for cell in cells:
            while not pairs[0].shown:
                word.append(pairs.pop(0))
            word.append(replace(pairs.pop(0), shown=cell, accents_count=accents))
        words.append(word)
    words[-1] += pairs
    return words


def compare_round(round_: Round) -> list[list[Pair]]:
    """In the order that the answer had to be typed."""
    text = round_.text[::-1] if round_.backwards else round_.text
    return compare(text, round_.answer, accents=round_.accents_count)


def count_slips(words: Sequence[Sequence[Pair]]) -> int:
    return sum(pair.is_slip for word in words for pair in word)


def slip_places(round_: Round) -> set[int]:
    """Where the slips fell in the string as it was shown, counted from 0."""
    letters = round_.letters[::-1] if round_.backwards else round_.letters
    last, place, places = round_.length - 1, 0, set()
    for pair in _align(letters, round_.answer):
        if pair.shown != pair.typed and not pair.ends_swap:
            places.add(min(place, last))
        place += bool(pair.shown)
    return {last - place for place in places} if round_.backwards else places


def commonest_mistake(rounds: Iterable[Round]) -> tuple[Round, int] | None:
    """The wrong answer to one string that most gave, or else the closest, and how many did.

    It goes on a classroom's wall, so it is neither a rude word nor one pupil's own message.
    """
    wrong = [round_ for round_ in rounds if round_.answer and not round_.is_right]
    counts = Counter(round_.answer for round_ in wrong)
    mistakes = []
    for answer, round_ in {round_.answer: round_ for round_ in wrong}.items():
        slips = count_slips(compare_round(round_))
        is_rude = is_offensive(letters_of(answer)) and not is_offensive(letters_of(round_.text))
        if not is_rude and (counts[answer] > 1 or 2 * slips <= round_.length + 1):
            mistakes.append((-counts[answer], slips, answer, round_))
    if not mistakes:
        return None
    *_order, commonest = min(mistakes)
    return commonest, counts[commonest.answer]


# Progress reads the same hundred answers at each visit.
@lru_cache(maxsize=512)
def _align(shown: str, typed: str) -> tuple[Pair, ...]:
    @cache
    def best(shown: str, typed: str) -> tuple[int, tuple[Pair, ...]]:
        if not shown and not typed:
            return 0, ()
        first, given = shown[:1], typed[:1]
        if first == given:
            slips, rest = best(shown[1:], typed[1:])
            return slips, (Pair(first, given), *rest)
        # Listed first, a pair of letters wins a tie against a gap.
        heads = [(first, given), (first, ""), ("", given)]
        ways = []
        if len(shown) > 1 and shown[:2] == typed[:2][::-1]:
            slips, rest = best(shown[2:], typed[2:])
            ways.append(
                (slips + 1, (Pair(first, given), Pair(given, first, ends_swap=True), *rest))
            )
        for left, right in filter(any, heads):
            slips, rest = best(shown[len(left) :], typed[len(right) :])
            ways.append((slips + 1, (Pair(left, right), *rest)))
        return min(ways, key=lambda way: way[0])

    return best(shown, typed)[1]
