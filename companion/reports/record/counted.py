"""The matches of one session that count in the standings, in a form small enough to cache."""

from datetime import UTC, date, datetime
from pathlib import Path

from msgspec import Struct

from companion.engine.parsing.dates import night_of
from companion.session.open_session import OpenSession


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
    game: str
    last_roll: datetime
    # The day that its session was dated, if it was.
    given_day: date | None
    # If it is not over, only the chips of its finished games count.
    over: bool
    participants: list[Participant]

    @property
    def day(self) -> date:
        return self.given_day or night_of(self.last_roll)


def counted_matches(session: OpenSession) -> list[CountedMatch]:
    keys, matches = session.table.person_keys(), []
    for numbers, results in session.matches.each():
        scores, builds = results.scores(), results.builds()
        last_roll = session.matches.last_roll(numbers)
        if not (last_roll and any(score.played or score.net for score in scores)):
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
        match = CountedMatch(
            id=session.history.id_at(numbers[0]),
            game=results.info.setup.game,
            last_roll=last_roll.astimezone(UTC),
            given_day=session.table.given_day,
            over=results.game.over,
            participants=participants,
        )
        matches.append(match)
    return matches


class FileSummary(Struct, frozen=True):
    session_id: str
    matches: list[CountedMatch]
    damage: str
    # The name of everyone whom it knows.
    people: list[str]


def summarise(path: Path) -> FileSummary:
    with OpenSession(path) as session:
        people = list(session.table.players().values())
        return FileSummary(session.id, counted_matches(session), session.file.damage, people)
