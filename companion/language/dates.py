"""Reads a date as people type it."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, timedelta

from companion.errors import Refusal
from companion.text import clip, printable

_WANTED = "give a date such as 2026-09-01, “1 Sep 2026”, September, 2026 or yesterday"
_WITH_YEAR = ("%Y", "%Y %m", "%m %Y", "%Y %m %d", "%Y %b %d", "%d %b %Y", "%b %d %Y", "%b %Y")
_WITHOUT_YEAR = ("%b", "%d %b", "%b %d")
_DAYS_AGO = {"today": 0, "yesterday": 1}
_LEAP_YEAR_GAP = 8


def read_date(typed: str, today: date) -> date:
    """A month or a year stands for its first day. With no year, it is the latest up to `today`."""
    text = unicodedata.normalize("NFKC", typed).strip().lower()
    if text in _DAYS_AGO:
        return today - timedelta(days=_DAYS_AGO[text])
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(text.upper()).astimezone().date()
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text)
    words = re.findall(r"\d+|[^\d\s,./\-–]+", re.sub(r"\bsept\b", "sep", text))
    readings = _readings(words, (*_WITH_YEAR, "%d %m %Y", "%m %d %Y"))
    if len(readings) > 1:
        choices = " or ".join(f"{day} ({day.day} {day:%B})" for day in readings)
        raise Refusal(f"“{printable(clip(typed))}” could be two dates: type {choices}")
    if readings:
        return readings[0]
    for year in range(today.year, today.year - _LEAP_YEAR_GAP - 1, -1):
        for day in _readings([*words, str(year)], tuple(f"{form} %Y" for form in _WITHOUT_YEAR)):
            if day <= today:
                return day
    raise Refusal(f"“{printable(clip(typed))}” is not a date: {_WANTED}")


def _readings(words: list[str], forms: tuple[str, ...]) -> list[date]:
    """Every date that the words can be, with the month's name short or in full."""
    found = set()
    for form in forms:
        for spelling in (form, form.replace("%b", "%B")):
            with suppress(ValueError):
                found.add(datetime.strptime(" ".join(words), spelling).date())
    return sorted(found)
