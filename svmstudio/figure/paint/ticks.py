"""Round numbers and dates for axes and grids, with labels that stay short at any zoom."""

import math
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from svmstudio.common.dates import date_text, days_of, moment_of
from svmstudio.common.wording import raised, styled

LONGEST_LABEL = "−0.000"
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
LONGEST_DATE_LABEL = "May 0000"
DAYS_IN_MONTH, SECONDS_IN_DAY = 30.44, 86_400
CLOCK_STEPS = (1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200)
# The days of each month that get a tick, for each step in days.
MONTH_DAYS = {1: range(1, 32), 2: range(1, 30, 2), 7: (1, 8, 15, 22), 14: (1, 15)}


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = math.floor(math.log10(least))
    return next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{power}")) >= least * (1 - 1e-9))


def step_on_grid(least: float, grid: float) -> float:
    """A multiple of `grid` that is at least `least`, and round if such a one is near."""
    if least <= grid:
        return grid
    first = round_step(least)
    for step in (first, round_step(1.1 * first)):
        if math.isclose(step / grid, round(step / grid), rel_tol=1e-9):
            return step
    return float(f"{grid * round_step(least / grid):.12g}")


def multiples(step: float, low: float, high: float) -> list[float]:
    # The slack keeps a multiple that is an end, such as 0.3 for the step 0.1.
    return [count * step for count in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


@dataclass(frozen=True)
class Ticks:
    values: list[float]
    labels: list[str]
    note: str = ""
    """This text follows the axis's name if the labels leave out an offset or a power of ten."""


@lru_cache(maxsize=64)  # One change of layout asks for the same ticks many times.
def ticks_between(low: float, high: float, least_step: float, grid: float | None = None) -> Ticks:
    step = step_on_grid(least_step, grid) if grid else round_step(least_step)
    values = multiples(step, low, high)
    # Decimals are needed because, in a deep zoom, the labels differ only in a float's last digits.
    exact_step = Decimal(repr(step)).normalize()
    exact, power = [round(value / step) * exact_step for value in values], int(exact_step.as_tuple().exponent)
    offset, shift = Decimal(0), 0
    if not _fit(exact, power, 0):
        if not _fit(exact, power, power):
            offset = exact[0].scaleb(-power - 2).to_integral_value().scaleb(power + 2)
            exact = [value - offset for value in exact]
        shift = 0 if _fit(exact, power, 0) else power
    note = f" {'−' if offset > 0 else '+'} {styled(abs(float(offset)), '.15g')}" if offset else ""
    if shift:
        note += f"  (×10{raised(shift)})"
    return Ticks(values, _labels(exact, power, shift), note)


def decades_between(low: float, high: float, least_step: float) -> Ticks:
    """Return ticks for a logarithmic axis. The arguments and the ticks' values are base-10 logarithms."""
    if high - low < 1:
        plain = ticks_between(10**low, 10**high, 10**high * (1 - 10**-least_step))
        return Ticks([math.log10(value) for value in plain.values], plain.labels, plain.note)
    powers = multiples(math.ceil(0.7 * least_step), low - 1e-9, high + 1e-9)

    return Ticks(powers, [f"{10.0**p:g}" if abs(p) < 3 else f"10{raised(int(p))}" for p in powers])


@lru_cache(maxsize=64)
def dates_between(low: float, high: float, least_step: float) -> Ticks:
    """Return ticks on round dates or times. The arguments and the ticks' values are days from 1970."""
    first, last = moment_of(low), moment_of(high)
    if first is None or last is None or least_step * SECONDS_IN_DAY < 0.2:
        plain = ticks_between(low, high, least_step)
        return Ticks(plain.values, plain.labels, f"{plain.note}  (days from 1970)")
    if seconds := next((step for step in CLOCK_STEPS if step >= least_step * SECONDS_IN_DAY), None):
        return _clock_ticks(low, high, seconds)
    if step := next((step for step in MONTH_DAYS if step >= least_step), None):
        moments = [each for day in multiples(1, low, high) if (each := moment_of(day))]
        moments = [each for each in moments if each.day in MONTH_DAYS[step]]
        years = "–".join(map(str, sorted({first.year, last.year})))
        return Ticks([*map(days_of, moments)], [*map(_day_label, moments)], f"  ({years})")
    months = next((step for step in (1, 2, 3, 6, 12) if step * DAYS_IN_MONTH >= least_step), None)
    months = months or 12 * round(round_step(least_step / (12 * DAYS_IN_MONTH)))
    counts = multiples(months, 12 * first.year + first.month - 1, 12 * last.year + last.month - 1)
    moments = [datetime(int(count // 12), int(count % 12) + 1, 1) for count in counts]
    moments = [each for each in moments if each >= first]
    labels = [f"{MONTHS[each.month - 1]} " * (months < 12) + str(each.year) for each in moments]
    return Ticks([*map(days_of, moments)], labels)


def _clock_ticks(low: float, high: float, seconds: int) -> Ticks:
    """Ticks within days. Midnight is labelled with its date."""
    values, labels = [], []
    for count in multiples(seconds, low * SECONDS_IN_DAY, high * SECONDS_IN_DAY):
        day, time = divmod(int(count), SECONDS_IN_DAY)
        clock = f"{time // 3600:02}:{time // 60 % 60:02}" + f":{time % 60:02}" * (seconds < 60)
        values.append(count / SECONDS_IN_DAY)
        labels.append(_day_label(midnight) if not time and (midnight := moment_of(day)) else clock)
    return Ticks(values, labels, f"  ({'from ' * (low // 1 != high // 1)}{date_text(low, 1)})")


def _day_label(moment: datetime) -> str:
    return f"{moment.day} {MONTHS[moment.month - 1]}"


def _labels(values: list[Decimal], power: int, shift: int) -> list[str]:
    return [styled(float(value.scaleb(-shift)), f".{max(0, shift - power)}f") for value in values]


def _fit(values: list[Decimal], power: int, shift: int) -> bool:
    return all(len(label) <= len(LONGEST_LABEL) for label in _labels(values, power, shift))
