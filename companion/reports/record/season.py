"""Which matches a group's record is to count."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entries.paper import game_called
from companion.engine.parsing.dates import day_text, read_days, tonight
from companion.engine.parsing.word_lookup import find, reject
from companion.engine.parsing.words import QUOTES
from companion.errors import Refusal
from companion.games import CATALOG
from companion.reports.record.counted import Counted, CountedMatch
from companion.text import name_key

# From a day to the last one before it comes round again.
_YEAR = timedelta(days=364)


class Season(Struct, frozen=True):
    """Anything that is left out does not narrow it."""

    since: date | None = None
    until: date | None = None
    # The id of one of the program's games, or the name of one of the group's own.
    game: str | None = None
    # By key, the only people to show.
    people: set[str] | None = None

    def counts(self, match: CountedMatch) -> bool:
        shown = any(self.shows(one.key) for one in match.participants)
        return shown and (self.since or date.min) <= match.day and self.is_on_tab(match)

    def is_on_tab(self, counted: Counted) -> bool:
        """Whether it goes into the balances, which the start of a season does not wipe."""
        if self.game:
            is_match = isinstance(counted, CountedMatch)
            if not (is_match and _is_of(cast(CountedMatch, counted), self.game)):
                return False
        return counted.day <= (self.until or date.max)

    def knowing(self, own_games: Sequence[str]) -> "Season":
        """With its game, which may have been shortened, spelt as it is known."""
        if self.game is None:
            return self
        games = {word: id for id, spec in CATALOG.games.items() for word in (id, spec.title)}
        typed, own = self.game.strip().strip(QUOTES), {name: name for name in own_games}
        game = find(typed, games, own) or reject(typed, "a game", [*CATALOG.games, *own])
        return replace(self, game=game)

    def shows(self, person: str) -> bool:
        return self.people is None or person in self.people

    @property
    def text(self) -> str:
        """Such as "in Wishing Well since 1 September 2026", or nothing."""
        parts = {
            "in": CATALOG.games[self.game].title if self.game in CATALOG.games else self.game,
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


def _is_of(match: CountedMatch, game: str) -> bool:
    spec = CATALOG.games.get(game)
    names = (spec.id, spec.title) if spec else (game,)
    return match.game == game or name_key(match.title) in map(name_key, names)


def own_games(matches: Iterable[CountedMatch]) -> list[str]:
    """The games that the group has named for itself, as each was last spelt."""
    titles = {name_key(match.title): match.title for match in matches}
    return [title for title in titles.values() if not game_called(title, CATALOG)]
