"""Scores many guesses against many codes at once."""

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.arrays import Bits, Codes, Numbers, colour_counts, pack, tally

BATCH_WORDS = 8_192  # Smaller batches take more calls. Larger ones outgrow the processor's cache.


class Scorer:
    """Scores guesses against some codes.

    Answers are numbered in order of pegs shared, then of pegs exact, so the win comes last.

    Each peg of a guess asks each code two questions: "is this colour at this position?" and "do you
    have more pegs of this colour than the guess has before this one?" The number of yeses is the
    exact pegs for the first, and the shared pegs for the second. Each code's reply to every
    possible question is worked out once.
    """

    def __init__(self, codes: Codes, colours: int) -> None:
        self.size, self.pegs = codes.shape
        self.colours = colours
        self.win: int = (self.pegs + 1) * (self.pegs + 2) // 2 - 1
        at = codes.T[:, None] == np.arange(colours)[:, None]
        more_than = colour_counts(codes, colours) > np.arange(self.pegs)[:, None, None]
        # `[question, code]`, and then the same with 64 codes to a word, as `[word, question]`.
        self._replies = np.concatenate([at, more_than]).reshape(-1, self.size)
        self._packed = pack(self._replies, np.uint64).T.copy()
        self._all_codes = pack(np.ones(self.size, np.bool_), np.uint64)[:, None]

    def answers(self, guesses: Codes) -> NDArray[np.uint8]:
        """`[guess, code]` is the number of the answer."""
        replies = self._replies.view(np.uint8)
        exact, shared = np.zeros((2, len(guesses), self.size), np.uint8)
        exact_questions, shared_questions = self._questions(guesses)
        for position in range(self.pegs):
            exact += replies[exact_questions[position]]
            shared += replies[shared_questions[position]]
        # An answer's number is its exact pegs, plus the number of answers with fewer shared pegs.
        exact += shared * (shared + 1) // 2
        return np.asarray(exact)

    def partitions(self, guesses: Codes) -> Numbers:
        """`[answer, guess]` is how many of the codes give it. Each word scores 64 codes."""
        sizes = np.empty((self.win + 1, len(guesses)), np.uint16)
        questions = self._questions(guesses)
        step = max(BATCH_WORDS // len(self._packed), 1)
        for start in range(0, len(guesses), step):
            batch = slice(start, start + step)
            self._count(questions[..., batch], sizes[:, batch])
        return sizes

    def _count(self, questions: Numbers, sizes: Numbers) -> None:
        """Fills `sizes` for one batch of guesses."""
        with_exact = self._codes_by_yeses(questions[0])
        with_shared = self._codes_by_yeses(questions[1])
        counts = np.empty((len(sizes), *with_exact[0].shape), np.uint8)
        answer = 0
        for shared in range(self.pegs + 1):
            for exact in range(shared + 1):
                np.bitwise_count(with_shared[shared] & with_exact[exact], out=counts[answer])
                answer += 1
        counts.sum(axis=1, dtype=np.uint16, out=sizes)

    def _codes_by_yeses(self, questions: Numbers) -> list[Bits]:
        """Item n holds the codes that say yes to n of a guess's questions, as `[word, guess]`."""
        replies = (self._packed.take(question, axis=1) for question in questions)
        return tally(replies, self._all_codes)

    def _questions(self, guesses: Codes) -> Numbers:
        """The number of each peg's questions, as `[exact or shared, position, guess]`."""
        pegs = np.ascontiguousarray(guesses.T)
        questions = np.empty((2, *pegs.shape), np.intp)
        for position, column in enumerate(pegs):
            earlier_copies = (pegs[:position] == column).sum(axis=0, dtype=np.uint8)
            questions[0, position] = position
            questions[1, position] = self.pegs + earlier_copies
        questions *= self.colours
        questions += pegs
        return questions
