"""The lesson that introduces each technique: a small board, and questions that solve it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from mastermind.coach import DeductionKind
from mastermind.rules import Code, Format, Score, score

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

RED, BLUE, YELLOW, GREEN, WHITE = range(5)


@dataclass(frozen=True)
class Question:
    rows: tuple[int, ...]  # The indexes of the rows to look at.
    text: "StrPromise"
    answer: int  # A colour.
    explanation: "StrPromise"


@dataclass(frozen=True)
class Lesson:
    idea: "StrPromise"
    words: "StrPromise"  # How the coach puts it, in hints and solutions.
    format: Format
    code: Code
    rows: tuple[Code, ...]
    questions: tuple[Question, ...]

    @property
    def clues(self) -> list[tuple[Code, Score]]:
        return [(row, score(row, self.code)) for row in self.rows]


ONE_ROW = Lesson(
    idea=_(
        "A row’s marks, of both kinds together, tell how many of its pegs are in the code. "
        "The solid ones tell how many are in the right place."
    ),
    words=_(
        "The coach says that a peg of the code is “missing from a row” when the code has it and "
        "the row does not. A row has one such peg for each mark that it did not get."
    ),
    format=Format(pegs=3, colours=4, max_repeats=1),
    code=(GREEN, RED, BLUE),
    rows=((RED, BLUE, YELLOW), (BLUE, GREEN, RED)),
    questions=(
        Question(
            rows=(0,),
            text=_(
                "The code has three pegs, and row 1 has two marks. So one of the code’s pegs is "
                "missing from that row. Which colour is it?"
            ),
            answer=GREEN,
            explanation=_("Green is the only colour that row 1 leaves out, so the code has green."),
        ),
        Question(
            rows=(1,),
            text=_(
                "Row 2 has three marks, so all its pegs are in the code. "
                "Which colour is not in the code?"
            ),
            answer=YELLOW,
            explanation=_("Blue, green and red fill the code, which leaves no room for yellow."),
        ),
        Question(
            rows=(0, 1),
            text=_(
                "Neither row has a solid mark, so no peg stands in its right hole. "
                "Which colour is left for hole 2?"
            ),
            answer=RED,
            explanation=_(
                "Row 1 rules blue out of hole 2, and row 2 rules green out. Red is left."
            ),
        ),
        Question(
            rows=(1,),
            text=_("Blue and green remain, for holes 1 and 3. Which one goes in hole 3?"),
            answer=BLUE,
            explanation=_("Row 2 rules blue out of hole 1, so blue is third and green is first."),
        ),
    ),
)

TWO_ROWS = Lesson(
    idea=_(
        "When two rows are nearly alike, the pegs that they share earn the same marks in both. "
        "Any difference in their marks comes from the other pegs."
    ),
    words=_(
        "The coach says that a row “scores with” a peg when that peg earns one of its marks, and "
        "that a row “lacks” a peg that only the other row has."
    ),
    format=Format(pegs=3, colours=6, max_repeats=1),
    code=(WHITE, BLUE, YELLOW),
    rows=((RED, BLUE, YELLOW), (RED, BLUE, GREEN), (WHITE, BLUE, GREEN)),
    questions=(
        Question(
            rows=(0, 1),
            text=_(
                "Rows 1 and 2 differ only in hole 3, and row 1 has one more mark. "
                "Which colour earned it?"
            ),
            answer=YELLOW,
            explanation=_(
                "Yellow is the only peg that row 1 has and row 2 lacks. Its mark is solid, so "
                "yellow goes in hole 3."
            ),
        ),
        Question(
            rows=(0, 1),
            text=_("The same two rows show that one colour earned no mark. Which one?"),
            answer=GREEN,
            explanation=_(
                "If green had earned a mark, row 2 would have as many as row 1. "
                "So there is no green."
            ),
        ),
        Question(
            rows=(1, 2),
            text=_("Now compare rows 2 and 3. Which colour goes in hole 1?"),
            answer=WHITE,
            explanation=_("With white in place of red, row 3 gains a solid mark. White is first."),
        ),
        Question(
            rows=(2,),
            text=_("Row 3 has two solid marks. White earned one. Which colour earned the other?"),
            answer=BLUE,
            explanation=_("There is no green, so it is blue, in hole 2."),
        ),
    ),
)

SUPPOSITION = Lesson(
    idea=_(
        "When the rows seem to say nothing more, pretend that something is true and follow it "
        "through. If it clashes with a row, it was false."
    ),
    words=_(
        "The coach begins with “Suppose…”, points out the clash with “But…”, and concludes with "
        "“So…”. Only that last sentence goes into your notes."
    ),
    format=Format(pegs=3, colours=5, max_repeats=1),
    code=(WHITE, GREEN, BLUE),
    rows=((RED, GREEN, BLUE), (WHITE, RED, BLUE)),
    questions=(
        Question(
            rows=(1,),
            text=_(
                "Suppose red is in hole 1. No colour repeats in this code. "
                "Which peg of row 2 could then still be in the right place?"
            ),
            answer=BLUE,
            explanation=_(
                "Only blue: hole 1 would not be white, and red would not be in hole 2. "
                "But row 2 has two solid marks. So red is not in hole 1."
            ),
        ),
        Question(
            rows=(0,),
            text=_(
                "Red is not in hole 1, and row 1 has two solid marks. Which colour goes in hole 2?"
            ),
            answer=GREEN,
            explanation=_(
                "The other two pegs of row 1 are right: green is second, and blue third."
            ),
        ),
        Question(
            rows=(1,),
            text=_("Row 2 has two solid marks too. Which colour goes in hole 1?"),
            answer=WHITE,
            explanation=_("Hole 2 is green and not red, so the two marks are for white and blue."),
        ),
    ),
)

LESSONS = {
    DeductionKind.ROW: ONE_ROW,
    DeductionKind.PAIR: TWO_ROWS,
    DeductionKind.SUPPOSE: SUPPOSITION,
}
