"""The games that can be played, and how a match of each is set up."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.rules.duel import options as duel_options
from companion.rules.duel.build import Build
from companion.rules.duel.game import Duel
from companion.rules.duel.options import DuelOptions
from companion.rules.match import Illegal, Mark, Match
from companion.rules.options import Option
from companion.rules.well import options as well_options
from companion.rules.well.game import Well
from companion.rules.well.options import WellOptions

MOST_PLAYERS = 32
Options = WellOptions | DuelOptions


class GameKind(NamedTuple):
    id: str
    title: str
    help: str
    options: tuple[Option, ...]
    # Whether players need characters, and how many share a side.
    characters: bool = False
    side_size: int = 1


GAMES = {
    kind.id: kind
    for kind in (
        GameKind(
            "well",
            "Wishing Well",
            "A die costs its owner a chip. The first to run out takes the pot.",
            well_options.OPTIONS,
        ),
        GameKind(
            "poisoned",
            "Poisoned Well",
            "The Well, but a neighbour pays when you throw your own face.",
            well_options.OPTIONS,
        ),
        GameKind(
            "duel",
            "Dice, Pen, & Paper",
            "Each attacks the next, d10 × Atk against d8 × Def, until one is left.",
            duel_options.OPTIONS,
            characters=True,
        ),
        GameKind(
            "teams",
            "Dice, Pen, & Paper in teams",
            "Pairs share HP; both attack and one defends, until one pair is left.",
            duel_options.OPTIONS,
            characters=True,
            side_size=2,
        ),
    )
}


def options_for(game: str, players: Sequence[str], chosen: Mapping[str, Any]) -> Options:
    """Every option of `game`: the `chosen` ones, and defaults for the rest."""
    if GAMES[game].characters:
        return DuelOptions(**{"hp": duel_options.STARTING_HP[game], **chosen})
    defaults: dict[str, Any] = {"games": len(players), "first": players[0]}
    return WellOptions(**{**defaults, **chosen})


def check_sides(game: str, sides: Sequence[tuple[str, ...]]) -> None:
    kind, players = GAMES[game], [player for side in sides for player in side]
    if len(players) > MOST_PLAYERS:
        raise Illegal(f"A match takes at most {MOST_PLAYERS} players, not {len(players)}")
    for side in sides:
        if len(side) != kind.side_size:
            if kind.side_size == 1:
                raise Illegal(
                    "{} is a team: a name cannot hold +, and pairs play teams", "+".join(side)
                )
            raise Illegal("{} is not a pair: write each team as Ann+Bob", "+".join(side))
    if len(sides) < 2:
        unit = "players" if kind.side_size == 1 else "pairs"
        raise Illegal(f"{kind.title} takes at least 2 {unit}, not {len(sides)}")
    for player in players:
        if players.count(player) > 1:
            raise Illegal(
                "{} is named twice in the match: each player needs their own name", player
            )


def start(
    game: str, sides: Sequence[tuple[str, ...]], builds: Sequence[Build], options: Options
) -> Match:
    if game not in GAMES or GAMES[game].characters != isinstance(options, DuelOptions):
        raise Illegal("The game is unknown, or has another game's options")
    check_sides(game, sides)
    if isinstance(options, DuelOptions):
        return Match(Mark(Duel(sides, builds, options)))
    players = tuple(side[0] for side in sides)
    return Match(Mark(Well(players, options, poisoned=game == "poisoned")))
