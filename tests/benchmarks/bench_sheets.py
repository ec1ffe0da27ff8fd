"""Grades the import of 1,000 generated sheets: how many values are right, questioned or wrong."""

import sys
from collections import Counter

from django.contrib.auth import get_user_model

from tests.benchmarks.report import figure, heading
from tests.benchmarks.scratch import set_up_site

SHEETS = 1000
# Other sheets than those of the tests.
FIRST_SEED = 100_000


def main(first_seed=FIRST_SEED, count=SHEETS):
    set_up_site()
    from catalogue.transfer.read import source
    from tests.catalogue.transfer import sheets
    from tests.catalogue.transfer.support import read_workbook_here

    source.read_workbook = read_workbook_here
    user = get_user_model().objects.create(username="collector")
    seeds = range(first_seed, first_seed + count)
    grades = {seed: sheets.grade(sheets.write_sheet(seed), user) for seed in seeds}
    values = sum((grade.counts for grade in grades.values()), Counter())

    heading(f"Import of {count:,} generated sheets, with {values.total():,} values")
    labels = {
        "right": "Right, with every guess left as it is",
        "asked": "Not right, and its column is in a question",
        "warned": "Not right, and its column or line is in a warning",
        "wrong": "Wrong in silence",
    }
    for outcome, label in labels.items():
        figure(label, 100 * values[outcome] / values.total(), "%")
    questions = [grade.questions for grade in grades.values()]
    figure("Sheets with a question", 100 * sum(map(bool, questions)) / count, "%")
    figure("Questions for each sheet", sum(questions) / count)
    silent = {seed: grade.silent[0] for seed, grade in grades.items() if grade.silent}
    figure("Sheets with a value that is wrong in silence", 100 * len(silent) / count, "%")
    for seed, first in silent.items():
        print(f"Seed {seed}: {first}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
