"""Dates as coordinates, which count the days from 1 January 1970."""

import math
import re
from datetime import UTC, datetime, timedelta

from svmstudio.common.errors import Refusal
from svmstudio.common.wording import exact_text

EPOCH, DAY = datetime(1970, 1, 1), timedelta(days=1)
# Two digits name a year of the century that starts here. The library's own century moves with the clock.
EARLIEST_SHORT_YEAR = 1940

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY, _MONTH_NUMBER, _YEAR = r"\d\d?(?:st|nd|rd|th|\.)?", r"(?:0?[1-9]|1[0-2])", r"(?:\d{4}|\d\d)"
_TIME = r"(?:(?:T|,? +)\d\d?(?::\d\d){1,2}(?:\.\d+)?(?: ?[ap]m)?(?: ?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?))?)?"
# The library makes a date of nearly any text, such as 5 or May, so a date must first have one of these forms.
_DATE = re.compile(
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:"
    rf"\d{{4}}(?P<a>[-/.])\d\d?(?P=a)\d\d?|(?P<first>\d\d?)(?P<b>[-/.])(?P<second>\d\d?)(?P=b){_YEAR}|"
    rf"{_DAY}[- /]?{_MONTH}[-, /]*{_YEAR}|{_MONTH}[- ]{_DAY}[-, ]+{_YEAR}|"
    rf"\d{{4}}[- ]{_MONTH}[- ]\d\d?){_TIME}|"
    rf"\d{{4}}[-/]{_MONTH_NUMBER}|{_MONTH_NUMBER}[-/]\d{{4}}|\d{{4}}[- ]{_MONTH}|"
    rf"(?P<month>{_MONTH})[-, /]+(?P<year>{_YEAR})|(?P<of>\d{{4}})[- ]?Q(?P<quarter>[1-4])",
    re.IGNORECASE | re.ASCII,
)


def days_of(moment: datetime) -> float:
    """The coordinate of `moment`. A time with a zone counts in UTC."""
    if moment.tzinfo:
        moment = moment.astimezone(UTC).replace(tzinfo=None)
    return (moment - EPOCH) / DAY


def moment_of(days: float) -> datetime | None:
    """The moment at this coordinate, or None outside the years 1 to 9999."""
    try:
        return EPOCH + float(days) * DAY
    except (OverflowError, ValueError):
        return None


def date_text(days: float, step: float = 0.0) -> str:
    """A coordinate as an ISO date, with as much of its time as it has and a `step` in days can tell apart."""
    if (moment := moment_of(days)) is None:
        return exact_text(days)
    if step >= 1 / 24 or days == math.floor(days):
        return moment.date().isoformat()
    if step >= 1 / 86_400 or not (moment.second or moment.microsecond):
        return moment.isoformat(" ", "minutes")
    return moment.isoformat(" ", "seconds" if step else "auto")


def looks_like_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text.strip()))


def day_and_month(text: str) -> tuple[int, int] | None:
    """The first two numbers of a date such as 03/04/2021, whose form does not say which is the day."""
    found = _DATE.fullmatch(text.strip())
    return (int(found["first"]), int(found["second"])) if found and found["first"] else None


def to_days(text: str, day_first: bool = False) -> float:
    """The coordinate of the date in `text`, or NaN. A month or a quarter stands for its first day."""
    from dateutil import parser

    if not (found := _DATE.fullmatch(text := text.strip())):
        return math.nan
    if found["quarter"]:
        text = f"{found['of']}-{3 * int(found['quarter']) - 2}-1"
    elif found["month"]:  # Spreadsheets write January 2021 as Jan-21.
        text = f"1 {found['month']} {found['year']}"
    try:
        moment = parser.parse(text, default=EPOCH, dayfirst=day_first and bool(found["first"]))
        if not re.search(r"\d{4}", text.partition(":")[0]):
            moment = moment.replace(year=EARLIEST_SHORT_YEAR + (moment.year - EARLIEST_SHORT_YEAR) % 100)
        # Where the order that it was told gives no date, the library silently tries the other.
        swapped = found["first"] and moment.day != int(found["first" if day_first else "second"])
        return math.nan if swapped else days_of(moment)
    except (ValueError, OverflowError):
        return math.nan


def read_date(text: str) -> float:
    """The coordinate of a date that the user typed."""
    readings = {days for day_first in (True, False) if not math.isnan(days := to_days(text, day_first))}
    if len(readings) != 1:
        raise Refusal("Write the date as year-month-day, such as 2021-03-25 or 2021-03-25 14:30.")
    return readings.pop()
