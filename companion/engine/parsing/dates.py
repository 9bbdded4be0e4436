"""Reads a date as people type it, and tells which day a night belongs to."""

import re
import unicodedata
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta, tzinfo

from msgspec import Struct

from companion.errors import Refusal
from companion.text import clip, printable

_WANTED = "give a date such as 2026-09-01, “1 Sep 2026”, September, 2026 or yesterday"
_DAY_FORMS = ("%Y %m %d", "%Y %b %d", "%d %b %Y", "%b %d %Y", "%d %m %Y", "%m %d %Y")
_MONTH_FORMS = ("%Y %m", "%m %Y", "%b %Y")
_DAYS_AGO = {"today": 0, "yesterday": 1}
_LEAP_YEAR_GAP = 8
_NIGHT_ENDS = timedelta(hours=6)


class Days(Struct, frozen=True, order=True):
    """A day, a month or a year."""

    first: date
    last: date


def night_of(moment: datetime, zone: tzinfo | None = None) -> date:
    """The day that play belongs to: before six in the morning, the day before."""
    return (moment.astimezone(zone) - _NIGHT_ENDS).date()


def tonight() -> date:
    return night_of(datetime.now())


def day_text(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def read_days(typed: str, today: date) -> Days:
    """With no year, it is the latest that has begun by `today`."""
    text = unicodedata.normalize("NFKC", typed).strip().lower()
    if text in _DAYS_AGO:
        day = today - timedelta(days=_DAYS_AGO[text])
        return Days(day, day)
    with suppress(ValueError, OverflowError, OSError):
        moment = datetime.fromisoformat(text.upper())
        # A day needs no zone, and on Windows an early one cannot be given any.
        day = (moment.astimezone() if moment.tzinfo else moment).date()
        return Days(day, day)
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text)
    words = re.findall(r"\d+|[^\d\s,./\-–]+", re.sub(r"\bsept\b", "sep", text))
    readings = _readings(words, ("%Y", *_MONTH_FORMS, *_DAY_FORMS))
    if len(readings) > 1:
        choices = " or ".join(f"{d.first} ({d.first.day} {d.first:%B})" for d in readings)
        raise Refusal(f"“{printable(clip(typed))}” could be two dates: type {choices}")
    if readings:
        return readings[0]
    for year in range(today.year, today.year - _LEAP_YEAR_GAP - 1, -1):
        for days in _readings([*words, str(year)], ("%b %Y", "%d %b %Y", "%b %d %Y")):
            if days.first <= today:
                return days
    raise Refusal(f"“{printable(clip(typed))}” is not a date: {_WANTED}")


def _readings(words: list[str], forms: tuple[str, ...]) -> list[Days]:
    """Everything that the words can be, with the month's name short or in full."""
    found = set()
    for form in forms:
        for spelling in (form, form.replace("%b", "%B")):
            with suppress(ValueError):
                first = datetime.strptime(" ".join(words), spelling).date()
                found.add(Days(first, _last_day(first, form)))
    return sorted(found)


def _last_day(first: date, form: str) -> date:
    if form in _DAY_FORMS:
        return first
    month = first.month if form in _MONTH_FORMS else 12
    return date(first.year, month, monthrange(first.year, month)[1])
