"""Lines an answer up with what was shown, so that one missed letter or one swap is one slip."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import OSA

from memori.rules.phrases import cells_as_written, cells_of, letters_of, split_marks
from memori.rules.play import Round
from memori.rules.strings import offensive_stems

# Stands for a space that is missing, or one too many.
SPACE = "␣"


@dataclass(frozen=True)
class Pair:
    """`typed` is empty for a missed letter, and `shown` for one too many."""

    shown: str
    typed: str
    is_wrong: bool = True
    # The second of two letters that changed places.
    ends_swap: bool = False

    @property
    def is_slip(self) -> bool:
        return self.is_wrong and not self.ends_swap


def compare(
    text: str, answer: str, *, accents: bool = False, marks: bool = False
) -> list[list[Pair]]:
    """The pairs with the fewest slips, grouped by the words of `text`."""
    words = cells_of(text)
    if marks:
        words = split_marks(words)
    return _in_words(_align(letters_of(text, accents=accents, marks=marks), answer), words)


def compare_round(round_: Round) -> list[list[Pair]]:
    """In the order that the answer had to be typed."""
    text = round_.text[::-1] if round_.backwards else round_.text
    return compare(text, round_.answer, accents=round_.accents_count, marks=round_.marks_count)


def compare_spelling(word: str, typed: str, *, strict: bool) -> list[list[Pair]]:
    """Like `compare`, with both texts in their own case. If `strict`, spaces count too."""
    shown_words = cells_as_written(word)
    typed_words = cells_as_written(typed)
    if strict:
        shown_words = _with_spaces(split_marks(shown_words))
        typed_words = _with_spaces(split_marks(typed_words))
    pairs = _align(_keys(shown_words, strict), _keys(typed_words, strict))
    typed_cells = [cell for cells in typed_words for cell in cells]
    for place, pair in enumerate(pairs):
        if pair.typed:
            pairs[place] = replace(pair, typed=typed_cells.pop(0))
    words = []
    for word_pairs in _in_words(pairs, shown_words):
        # A space gets a cell only where it is a slip.
        words.append([pair for pair in word_pairs if pair.is_wrong or pair.shown != SPACE])
    return words


def count_slips(words: Sequence[Sequence[Pair]]) -> int:
    return sum(pair.is_slip for word in words for pair in word)


def slip_places(string: str, typed: str, *, backwards: bool = False) -> set[int]:
    """Where the slips fell in a random string as it was shown, counted from 0."""
    expected = string[::-1] if backwards else string
    last = len(string) - 1
    places = set()
    place = 0
    for pair in _align(expected, typed):
        if pair.is_slip:
            places.add(min(place, last))
        if pair.shown:
            place += 1
    if backwards:
        return {last - place for place in places}
    return places


def commonest_mistake(rounds: Iterable[Round]) -> tuple[Round, int] | None:
    """The commonest wrong answer to one string, and how many gave it. The closest wins a tie.

    The projector shows it. So rude words are left out, and so is an answer that only one pupil
    gave and that is far from the string.
    """
    wrong = [round_ for round_ in rounds if round_.answer and not round_.is_right]
    counts = Counter(round_.answer for round_ in wrong)
    rounds_by_answer = {round_.answer: round_ for round_ in wrong}
    candidates = []
    for answer, round_ in rounds_by_answer.items():
        slips = count_slips(compare_round(round_))
        is_close = 2 * slips <= round_.length + 1
        if (counts[answer] > 1 or is_close) and not _is_rude(round_, slips):
            candidates.append((-counts[answer], slips, answer, round_))
    if not candidates:
        return None
    commonest = min(candidates)[-1]
    return commonest, counts[commonest.answer]


def _is_rude(round_: Round, slips: int) -> bool:
    """A listed stem is excused only inside a near miss of a word that has it: SECONT for SECOND."""
    answer = letters_of(round_.answer)
    innocent = offensive_stems(letters_of(round_.text))
    for stem in offensive_stems(answer):
        if stem not in innocent or slips > 1 or answer.startswith(stem):
            return True
    return False


def _with_spaces(words: list[list[str]]) -> list[list[str]]:
    return [[*cells, SPACE] for cells in words[:-1]] + words[-1:]


def _keys(words: list[list[str]], strict: bool) -> str:
    """One character for each cell, to compare them by."""
    keys = ""
    for cells in words:
        for cell in cells:
            key = cell.upper() if strict else letters_of(cell)
            keys += key[:1] or cell[0]
    return keys


def _in_words(aligned: Sequence[Pair], words: list[list[str]]) -> list[list[Pair]]:
    """Groups the pairs by word, and gives each the cell that was shown."""
    pairs = list(aligned)
    grouped = []
    for cells in words:
        word = []
        for cell in cells:
            while not pairs[0].shown:
                word.append(pairs.pop(0))
            word.append(replace(pairs.pop(0), shown=cell))
        grouped.append(word)
    grouped[-1] += pairs
    return grouped


def _align(shown: str, typed: str) -> list[Pair]:
    """The way to pair the characters of two strings that has the fewest slips."""
    pairs = []
    while shown and typed:
        if shown[0] == typed[0]:
            step = [Pair(shown[0], typed[0], is_wrong=False)]
        else:
            step = _best_slip(shown, typed)
        for pair in step:
            shown = shown[len(pair.shown) :]
            typed = typed[len(pair.typed) :]
        pairs += step
    pairs += [Pair(missed, "") for missed in shown]
    pairs += [Pair("", extra) for extra in typed]
    return pairs


def _best_slip(shown: str, typed: str) -> list[Pair]:
    """The slip at the start of two strings that leaves the fewest slips after it.

    The OSA distance counts slips. On a tie a swap wins, then a wrong letter, then a missed one.
    """
    fewest = OSA.distance(shown, typed) - 1
    is_swap = len(shown) > 1 and shown[:2] == typed[:2][::-1]
    if is_swap and OSA.distance(shown[2:], typed[2:]) == fewest:
        return [Pair(shown[0], typed[0]), Pair(shown[1], typed[1], ends_swap=True)]
    if OSA.distance(shown[1:], typed[1:]) == fewest:
        return [Pair(shown[0], typed[0])]
    if OSA.distance(shown[1:], typed) == fewest:
        return [Pair(shown[0], "")]
    return [Pair("", typed[0])]
