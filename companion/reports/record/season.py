"""Which matches a group's record is to count."""

from datetime import date, timedelta

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.parsing.dates import day_text, read_days, tonight
from companion.engine.parsing.word_lookup import choose
from companion.errors import Refusal
from companion.games import CATALOG
from companion.reports.record.counted import CountedMatch

# From a day to the last one before it comes round again.
_YEAR = timedelta(days=364)


class Season(Struct, frozen=True):
    """Anything that is left out does not narrow it."""

    since: date | None = None
    until: date | None = None
    game: str | None = None
    # By key, the only people to show.
    people: set[str] | None = None

    def counts(self, match: CountedMatch) -> bool:
        in_season = (self.since or date.min) <= match.day <= (self.until or date.max)
        shown = any(self.shows(one.key) for one in match.participants)
        return in_season and shown and self.game in (None, match.game)

    def shows(self, person: str) -> bool:
        return self.people is None or person in self.people

    @property
    def text(self) -> str:
        """Such as "in Wishing Well since 1 September 2026", or nothing."""
        parts = {
            "in": self.game and CATALOG.games[self.game].title,
            "since": self.since and day_text(self.since),
            "until": self.until and day_text(self.until),
        }
        return " ".join(f"{word} {part}" for word, part in parts.items() if part)

    def between(self, since: str, until: str) -> "Season":
        """With its first and last days as they were typed. Either may be empty.

        A date with no year is the latest that has begun, unless the season would run backwards.
        """
        today = tonight()
        first = read_days(since, today).first if since else None
        last = read_days(until, today).last if until else None
        if first and last and last < first:
            a_year_on = min(first, date.max - _YEAR) + _YEAR
            last = max(last, read_days(until, a_year_on).last)
        if first and last and last < first:
            first = read_days(since, last).first
            if last < first:
                raise Refusal(f"The season would end on {last}, before it begins on {first}")
        return replace(self, since=first, until=last)


EVERYTHING = Season()


def read_game(typed: str) -> str:
    """The id of a game, which may be shortened or typed as it is printed."""
    titles = {spec.title: id for id, spec in CATALOG.games.items()}
    return choose(typed, "a game", CATALOG.games, titles)
