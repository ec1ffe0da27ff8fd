"""The Mastermind coach's speed, strength and memory.

Times are processor times. Each is set beside packed passes made during the same measurement, so
that a busy machine slows both alike.
"""

import resource
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random
from statistics import mean, median, quantiles, stdev
from time import process_time

from mastermind import coach, solver
from mastermind.levels import LEVELS
from mastermind.rules import Format, score
from mastermind.solver import suggestion
from tests.benchmarks.packed_scan import PackedScan
from tests.benchmarks.report import figure, heading
from tests.mastermind.brute_force import every_code
from tests.mastermind.playing import play, total_guesses

EXTREME = LEVELS["extreme"]
GAMES = 200
BOARDS = 200
TRAINING_BOARDS = 60
THREADS = 8  # As many as a worker has.


def timed(function, *args):
    """Milliseconds taken and the result, with no suggestion remembered from before."""
    suggestion.choose.cache_clear()
    start = process_time()
    result = function(*args)
    return (process_time() - start) * 1_000, result


def random_clues(fmt, rows, rng):
    secret = fmt.draw(rng)
    return [(guess, score(guess, secret)) for guess in (fmt.draw(rng) for _ in range(rows))]


def packed_pass(scan, rng):
    (clue,) = random_clues(EXTREME, 1, rng)
    taken, codes = timed(scan.count, *clue)
    assert codes == solver.count(EXTREME, [clue])
    return taken


def peak_megabytes():
    unit = 1 if sys.platform == "darwin" else 1_024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def use_everything(fmt):
    _, clues = solver.deal_last_chance(fmt, Random(1))
    coach.deduce(fmt, clues)
    for index in range(len(clues)):
        coach.review_move(fmt, clues, index)


def memory():
    shapes = product(range(3, 9), range(4, 11), range(1, 4))
    formats = [Format(*shape, rows=6) for shape in shapes if shape[0] <= shape[1] * shape[2]]
    before = peak_megabytes()
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(use_everything, formats))
    label = f"Peak memory added by {len(formats)} formats on {THREADS} threads"
    figure(label, peak_megabytes() - before, "MB", at_most=60)


def counting(scan, rng):
    passes, times = [], []
    for _ in range(50):
        passes.append(packed_pass(scan, rng))
        positions = [random_clues(EXTREME, rows, rng) for rows in range(1, 9)]
        times += [timed(solver.count, EXTREME, clues)[0] for clues in positions]
    figure("One packed pass over Extreme, median", median(passes), "ms")
    figure("count after 1 to 8 random guesses, median", median(times), "ms")
    figure("  faster than a pass", median(passes) / median(times), "times", at_least=20)
    figure("  after 1 guess, the slowest case, median", median(times[::8]), "ms")


def report_suggestions(label, times, passes):
    slow = quantiles(times, n=20)[-1]
    figure(f"suggest {label}, median", median(times), "ms")
    figure("  95th percentile", slow, "ms")
    figure("  95th percentile, in packed passes", slow / median(passes), at_most=4)


def report_games(level, lengths, at_most):
    figure(f"Mean guesses at {level}, {len(lengths)} games", mean(lengths), at_most=at_most)
    figure("  standard error", stdev(lengths) / len(lengths) ** 0.5)


def suggesting(scan, rng):
    passes, times = [], []
    for _ in range(20):
        passes.append(packed_pass(scan, rng))
        positions = [random_clues(EXTREME, rows, rng) for rows in range(9)]
        times += [timed(solver.suggest, EXTREME, clues)[0] for clues in positions]
    report_suggestions("after 0 to 8 random guesses", times, passes)


def extreme_games(scan, rng):
    passes, times, lengths = [], [], []

    def suggest(fmt, clues):
        taken, guess = timed(solver.suggest, fmt, clues)
        times.append(taken)
        return guess

    for _ in range(GAMES):
        passes.append(packed_pass(scan, rng))
        lengths.append(len(play(EXTREME, EXTREME.draw(rng), suggest)))
    report_suggestions("in the coach's own games", times, passes)
    report_games("Extreme", lengths, at_most=7.6)


def other_games(rng):
    hard, board_game = LEVELS["hard"], Format(4, 6, 4)
    report_games("Hard", [len(play(hard, hard.draw(rng))) for _ in range(GAMES)], at_most=6.8)
    total = total_guesses(board_game, every_code(board_game))
    figure("All 1,296 games of 4 pegs, 6 colours (optimum 5,625)", total, "rows", at_most=5_668)


def review(clues):
    return [coach.review_move(EXTREME, clues, index) for index in range(len(clues))]


def feeble_clues(rng):
    """Rows of one colour teach little, so that every move leaves the coach a full search."""
    secret = EXTREME.draw(rng)
    rows = [(rng.randrange(EXTREME.colours),) * EXTREME.pegs for _ in range(12)]
    return [(row, score(row, secret)) for row in rows]


def pages(rng):
    reviews = [timed(review, random_clues(EXTREME, 12, rng))[0] for _ in range(20)]
    figure("Review of 12 random rows at Extreme, median", median(reviews), "ms")
    figure("  slowest of 20", max(reviews), "ms", at_most=1_000)
    reviews = [timed(review, feeble_clues(rng))[0] for _ in range(10)]
    figure("Review of 12 rows of one colour each, median", median(reviews), "ms", at_most=1_000)
    deals = [timed(solver.deal_last_chance, EXTREME, rng) for _ in range(100)]
    figure("Dealing at Extreme, slowest of 100", max(ms for ms, _ in deals), "ms", at_most=1_000)


def deducing(rng):
    for level, fmt in LEVELS.items():
        boards = [solver.deal_last_chance(fmt, rng)[1] for _ in range(BOARDS)]
        times, solutions = zip(*(timed(coach.deduce, fmt, clues) for clues in boards), strict=True)
        hardest = [coach.hardest(steps) for steps in solutions]
        reasoned = 100 - 100 * hardest.count("search") / BOARDS
        label = f"deduce at {level.capitalize()}: of {BOARDS} boards, with no search"
        figure(label, reasoned, "%", at_least=98)
        figure("  with a supposition", 100 * hardest.count("suppose") / BOARDS, "%")
        figure("  steps, median", median(map(len, solutions)), at_most=12)
        figure("  steps, most", max(map(len, solutions)))
        figure("  time, median", median(times), "ms")
        figure("  slowest", max(times), "ms", at_most=500)
    positions = [random_clues(EXTREME, rows, rng) for rows in range(1, 11) for _ in range(10)]
    times = [timed(coach.next_step, EXTREME, clues)[0] for clues in positions]
    figure("A hint's step after 1 to 10 random guesses at Extreme, median", median(times), "ms")
    figure("  slowest of 100", max(times), "ms", at_most=500)


def training_boards(rng):
    for fmt in (Format(4, 6, 1), Format(4, 6, 4), Format(5, 8, 1), Format(5, 8, 2)):
        for kind in coach.TECHNIQUES:
            times = [timed(coach.deal_training, fmt, kind, rng)[0] for _ in range(TRAINING_BOARDS)]
            label = f"deal_training {fmt.pegs} × {fmt.colours}, cap {fmt.max_repeats}, {kind}"
            figure(f"{label}, 95th percentile", quantiles(times, n=20)[-1], "ms", at_most=500)


def main():
    heading("Mastermind coach")
    memory()  # First, while the peak is still that of a fresh process.
    scan, rng = PackedScan(EXTREME), Random(1)
    counting(scan, rng)
    suggesting(scan, rng)
    extreme_games(scan, rng)
    other_games(rng)
    pages(rng)
    deducing(rng)
    training_boards(rng)


if __name__ == "__main__":
    main()
