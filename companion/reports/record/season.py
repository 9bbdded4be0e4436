"""Which matches a group's record is to count."""

from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.parsing.dates import day_text
from companion.engine.parsing.word_lookup import choose
from companion.errors import Refusal
from companion.games import CATALOG
from companion.reports.record.counted import CountedMatch


class Season(Struct, frozen=True):
    """Anything that is left out does not narrow it."""

    since: date | None = None
    until: date | None = None
    game: str | None = None
    # By key, the only people to show.
    people: set[str] | None = None

    def part_of(self, match: CountedMatch) -> CountedMatch | None:
        """The match with only the people who are shown, or None if it does not count."""
        if not (self.since or date.min) <= match.day <= (self.until or date.max):
            return None
        if self.game not in (None, match.game):
            return None
        shown = [one for one in match.participants if self.people is None or one.key in self.people]
        return replace(match, participants=shown) if shown else None

    @property
    def text(self) -> str:
        """Such as "in Wishing Well since 1 September 2026", or nothing."""
        parts = {
            "in": self.game and CATALOG.games[self.game].title,
            "since": self.since and day_text(self.since),
            "until": self.until and day_text(self.until),
        }
        return " ".join(f"{word} {part}" for word, part in parts.items() if part)

    def checked(self) -> "Season":
        if self.since and self.until and self.until < self.since:
            raise Refusal(f"The season would end on {self.until}, before it begins on {self.since}")
        return self


EVERYTHING = Season()


def read_game(typed: str) -> str:
    """The id of a game, which may be shortened or typed as it is printed."""
    titles = {spec.title: id for id, spec in CATALOG.games.items()}
    return choose(typed, "a game", CATALOG.games, titles)
