"""What a new session starts with: its name and title, and perhaps an earlier night's table."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from companion.engine.entries.line_ups import LineUps
from companion.engine.entries.remarks import Title
from companion.engine.replay.entry import Entry
from companion.errors import Refusal
from companion.games import CATALOG
from companion.session import folder
from companion.session.group.overview import Overview, overview
from companion.session.group.people import People, earlier_nights, game_key


def named(typed: str) -> tuple[str, list[Entry]]:
    """A free name for the session. Text that cannot name a file becomes its title instead."""
    typed = typed.strip()
    if typed and not typed.lower().endswith(".db") and not folder.is_name(typed):
        return folder.unused_name(like=typed), [Title(text=typed)]
    if folder.locate(typed).exists():
        raise Refusal("A session has that name already: choose another, or resume it")
    return typed, []


class LastNight(Struct, frozen=True):
    """What a new night takes from the one before."""

    people: People
    # The game that it began with, and everyone who played, in that first match's seats.
    game: str
    regulars: list[str]
    # That night, if it was left in the middle of a match.
    unfinished: Overview | None


def last_night(paths: Iterable[Path]) -> LastNight:
    """From the first of the sessions that can be opened and has had a match."""
    night = next(
        (one for one in map(overview, paths) if one.last and one.last.extra(LineUps).first_met),
        None,
    )
    if night is None or night.last is None:
        raise Refusal("There has been no match to follow: start one with New session")
    last, earlier = night.last, [night, *earlier_nights(night.path)]
    casts = (spec.characters for spec in CATALOG.families() if spec.characters)
    carried = [entry for cast in casts for entry in cast.carried_over(last)]
    seated = [player for info in night.set_ups for side in info.sides for player in side]
    met = last.extra(LineUps).first_met
    numbers = {0, *(info.number for info in night.set_ups)}
    others = {player for players, number in met.items() if number in numbers for player in players}
    regulars = dict.fromkeys(map(last.roster.name, seated + sorted(others)))
    game = game_key(night.set_ups[0]) if night.set_ups else next(iter(CATALOG.games))
    unfinished = night if last.running and last.number == night.set_ups[-1].number else None
    return LastNight(People(None, earlier, carried), game, list(regulars), unfinished)
