"""The matches of one session that count in the standings, in a form small enough to cache."""

from datetime import date, datetime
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


class Counted(Struct, frozen=True, array_like=True):
    # The same in every copy of the session that holds it.
    id: str
    # When it was entered. For a match, that is its last roll.
    at: datetime
    # The day that its session was dated, if it was.
    given_day: date | None

    @property
    def day(self) -> date:
        return self.given_day or night_of(self.at)


class CountedPayment(Counted, frozen=True):
    # The key and the name of each.
    payer: tuple[str, str]
    payee: tuple[str, str]
    chips: int


class CountedMatch(Counted, frozen=True):
    # As in `Outcome`.
    game: str
    title: str
    # If it is not over, only the chips of its finished games count.
    over: bool
    participants: list[Participant]


def counted_matches(session: OpenSession) -> list[CountedMatch]:
    keys, matches = session.table.person_keys(), {}
    for numbers, results in session.matches.each():
        scores, builds = results.scores(), results.builds()
        last = session.matches.last_roll(numbers) or numbers[0]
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
        match = CountedMatch(
            id=session.history.id_at(numbers[0]),
            game=results.game_id,
            title=results.title,
            at=session.steps.time_of(last),
            given_day=session.table.given_day,
            over=results.ending is not None,
            participants=participants,
        )
        matches[last] = match
    return [matches[last] for last in sorted(matches)]


def counted_payments(session: OpenSession) -> list[CountedPayment]:
    people = {
        id: (key, session.table.name_of(id)) for id, key in session.table.person_keys().items()
    }
    return [
        CountedPayment(
            id=session.history.id_at(number),
            at=session.steps.time_of(number),
            given_day=session.table.given_day,
            payer=people[payer],
            payee=people[payee],
            chips=chips,
        )
        for number, payer, payee, chips in session.matches.payments()
    ]


class FileSummary(Struct, frozen=True):
    session_id: str
    matches: list[CountedMatch]
    payments: list[CountedPayment]
    damage: str
    # The name of everyone whom it knows.
    people: list[str]


def summarise(path: Path) -> FileSummary:
    with OpenSession(path) as session:
        people = list(session.table.players().values())
        return FileSummary(
            session.id,
            counted_matches(session),
            counted_payments(session),
            session.file.damage,
            people,
        )
