"""Round numbers for axes and grids, with labels that stay short at any zoom."""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from svmstudio.common.wording import raised, styled

LONGEST_LABEL = "−0.000"


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = math.floor(math.log10(least))
    return next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{power}")) >= least * (1 - 1e-9))


def multiples(step: float, low: float, high: float) -> list[float]:
    return [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


@dataclass(frozen=True)
class Ticks:
    values: list[float]
    labels: list[str]
    note: str = ""
    """This text follows the axis's name if the labels leave out an offset or a power of ten."""


@lru_cache(maxsize=64)  # One change of layout asks for the same ticks many times.
def ticks_between(low: float, high: float, least_step: float) -> Ticks:
    step = round_step(least_step)
    values = multiples(step, low, high)
    # Decimals are needed because, in a deep zoom, the labels differ only in a float's last digits.
    exact_step = Decimal(repr(step)).normalize()
    exact, power = [round(value / step) * exact_step for value in values], exact_step.adjusted()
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


def _labels(values: list[Decimal], power: int, shift: int) -> list[str]:
    return [styled(float(value.scaleb(-shift)), f".{max(0, shift - power)}f") for value in values]


def _fit(values: list[Decimal], power: int, shift: int) -> bool:
    return all(len(label) <= len(LONGEST_LABEL) for label in _labels(values, power, shift))
