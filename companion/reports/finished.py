"""The finished matches of one session, in a form that is small enough to cache."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.engine.sides import members_of
from companion.text import person_keys

if TYPE_CHECKING:
    from companion.engine.results import Results
    from companion.session.queries import SessionQueries


class Participant(Struct, frozen=True, array_like=True):
    # What identifies the person in every session.
    key: str
    name: str
    side: str
    won: bool
    # None in a game that is not played for chips.
    net: int | None
    build: str


class FinishedMatch(Struct, frozen=True, array_like=True):
    # The same in every copy of the session that holds the match.
    id: str
    began: datetime
    participants: list[Participant]


def finished_matches(session: "SessionQueries") -> list[FinishedMatch]:
    keys = person_keys(session.players())
    return [
        FinishedMatch(
            id=id,
            began=session.time_of(numbers[0]).astimezone(UTC),
            participants=_participants(results, keys, session),
        )
        for id, (numbers, results) in zip(session.match_ids(), session.matches(), strict=True)
        if results.game.over
    ]


def _participants(
    results: "Results", keys: dict[str, str], session: "SessionQueries"
) -> list[Participant]:
    winners = {player for side in results.game.winners for player in members_of(side)}
    sides, net, builds = results.sides(), results.net(), results.builds()
    return [
        Participant(
            key=keys[id],
            name=session.name_of(id),
            side=sides.get(id, id),
            won=id in winners,
            net=net.get(id),
            build=builds.get(id, ""),
        )
        for id in results.players()
    ]
