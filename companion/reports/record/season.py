"""Which matches a group's record is to count."""

from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from companion.reports.record.counted import CountedMatch, night_of


class Season(Struct, frozen=True):
    """Anything that is left out does not narrow it."""

    since: date | None = None
    # By key, the only people to show.
    people: set[str] | None = None

    def part_of(self, match: CountedMatch) -> CountedMatch | None:
        """The match with only the people who are shown, or None if it does not count."""
        if self.since and night_of(match.began) < self.since:
            return None
        shown = [one for one in match.participants if self.people is None or one.key in self.people]
        return replace(match, participants=shown) if shown else None


EVERYTHING = Season()
