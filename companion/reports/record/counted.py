"""The matches of one session that count in the standings, in a form small enough to cache."""

from datetime import UTC, date, datetime, timedelta, tzinfo

from msgspec import Struct

from companion.session.open_session import OpenSession
from companion.text import person_keys

_NIGHT_ENDS = timedelta(hours=6)


class Participant(Struct, frozen=True, array_like=True):
    # What identifies the person in every session.
    key: str
    name: str
    side: str
    won: bool
    # None in a game that is not played for chips.
    net: int | None
    build: str


class CountedMatch(Struct, frozen=True, array_like=True):
    # The same in every copy of the session that holds the match.
    id: str
    began: datetime
    # If it is not over, only the chips of its finished games count.
    over: bool
    participants: list[Participant]


def night_of(moment: datetime, zone: tzinfo | None = None) -> date:
    """The day that play belongs to: before six in the morning, the day before."""
    return (moment.astimezone(zone) - _NIGHT_ENDS).date()


def counted_matches(session: OpenSession) -> list[CountedMatch]:
    keys, matches = person_keys(session.table.players()), []
    for id, (numbers, results) in zip(session.matches.ids(), session.matches.each(), strict=True):
        scores, builds = results.scores(), results.builds()
        if not any(score.played or score.net for score in scores):
            continue
        participants = [
            Participant(
                key=keys[score.player],
                name=session.table.name_of(score.player),
                side=score.side,
                won=score.won,
                net=score.net,
                build=builds.get(score.player, ""),
            )
            for score in scores
        ]
        began = session.steps.time_of(numbers[0]).astimezone(UTC)
        matches.append(CountedMatch(id, began, results.game.over, participants))
    return matches
