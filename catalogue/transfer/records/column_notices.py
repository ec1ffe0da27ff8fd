"""What is worth saying once about a whole column."""

from collections.abc import Iterable, Iterator

from catalogue.transfer.cells.durations import assumes_hours
from catalogue.transfer.cells.style import Habit
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.reading.columns import DATED, Column
from catalogue.transfer.reading.vocabulary import Target

_CURRENCIES = {
    Habit.EUR: ("€", {"€", "eur", "euro", "euros"}, {"EUR"}),
    Habit.GBP: ("£", {"£", "gbp"}, {"GBP"}),
    Habit.CHF: ("CHF", {"chf"}, {"CHF"}),
    Habit.DOLLAR: ("$", {"$", "usd", "cad", "aud"}, {"USD", "CAD", "AUD", "NZD", "MXN", "BRL"}),
}


def column_notices(columns: Iterable[Column], currency: str) -> Iterator[Notice]:
    for column in columns:
        if column.target in DATED and Habit.HALF_CONVERTED in column.habits:
            yield Notice(Cause.HALF_CONVERTED_DATES, column=column.name)
        if column.target is Target.SECONDS and assumes_hours(column.style(None)):
            yield Notice(Cause.HOURS_ASSUMED, column=column.name)
        if column.target is Target.PRICE:
            yield from _other_currencies(column, currency)


def _other_currencies(column: Column, currency: str) -> Iterator[Notice]:
    for habit, (sign, units, codes) in _CURRENCIES.items():
        if (habit in column.habits or column.unit in units) and currency not in codes:
            yield Notice(Cause.OTHER_CURRENCY, column=column.name, text=sign, detail=currency)
