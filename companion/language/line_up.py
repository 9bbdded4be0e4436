"""Completes the entry that starts a match, from its players and the options that were typed."""

from collections.abc import Mapping

from companion.entries import New
from companion.errors import Refusal
from companion.projection.play import Frame
from companion.projection.roster import Roster
from companion.projection.state import figures
from companion.rules import VERSION
from companion.rules.games import GAMES, check_sides, options_for
from companion.rules.well.game import Well

Sides = tuple[tuple[str, ...], ...]


def options_of(entry: New, keys: tuple[str, ...]) -> dict[str, object]:
    declared = (option.key for option in GAMES[entry.game].options)
    return {key: getattr(entry.options, key) for key in declared if key in keys}


def again(frame: Frame) -> tuple[str, Sides, dict[str, object]]:
    """What a rematch keeps: the game, those now seated, and the options that the table chose."""
    last, match = frame.setup, frame.resume()
    if last is None or match is None:
        raise Refusal("There has been no match to repeat: start one with new")
    seats = match.game.next_seats if isinstance(match.game, Well) else tuple(figures(match.game))
    kept = options_of(last, last.typed + last.kept)
    if kept.get("first") not in seats:
        kept.pop("first", None)
    return last.game, tuple(tuple(map(frame.roster.name, s.split("+"))) for s in seats), kept


def seated(game: str, sides: Sides, roster: Roster) -> tuple[Roster, list[str]]:
    """The roster once it knows these names, and their ids, if they make a legal table."""
    roster = roster.knowing(name for side in sides for name in side)
    ids = [tuple(map(roster.id_of, side)) for side in sides]
    with roster.explaining():
        check_sides(game, ids)
    return roster, [player for side in ids for player in side]


def entry_for(
    game: str,
    sides: Sides,
    typed: Mapping[str, object],
    roster: Roster,
    kept: Mapping[str, object] | None = None,
) -> New:
    """A rematch is one with options `kept`, even if there are none."""
    roster, players = seated(game, sides, roster)
    characters = players if GAMES[game].characters else []
    keys = [option.key for option in GAMES[game].options]
    if not typed.keys() <= set(keys):
        raise Refusal(f"Its options are not those of {game}")
    for player in characters:
        if player not in roster.builds:
            raise Refusal(f"{roster.name(player)} has no character")
    return New(
        game=game,
        sides=sides,
        builds=tuple(roster.builds[player] for player in characters),
        options=options_for(game, players, {**(kept or {}), **typed}),
        rematch=kept is not None,
        typed=tuple(key for key in keys if key in typed),
        kept=tuple(kept or ()),
        rules=VERSION,
    )
