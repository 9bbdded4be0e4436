"""The house rules of the Well."""

from companion.engine.rules.setup import Option
from events.frozen import Frozen

LEAST_STAKE = 10


class WellOptions(Frozen):
    games: int
    first: str
    die: int = 6
    chips: int = LEAST_STAKE
    tie: str = "seat"
    stacks: str = "reset"
    numbers: str = "deal"
    match: str = "net"


OPTIONS = (
    Option(
        "die",
        "Die",
        (6, 4, 8, 10),
        "The sides on each die; a d6 seats up to 6 players",
        common=True,
    ),
    Option("chips", "Stake", range(1, 1000), "Chips each; under 10 is a house rule", common=True),
    Option(
        "games", "Games", range(1, 1000), "Games in the match; one a player by default", common=True
    ),
    Option("first", "First", (), "Who throws first in game 1"),
    Option(
        "tie",
        "Ties",
        ("seat", "split"),
        "Who takes the pot when several run out together",
        ("of several who run out, the first from the thrower wins", "tied players share the pot"),
    ),
    Option(
        "stacks",
        "Stacks",
        ("reset", "carry"),
        "What players start the next game with",
        ("each game starts on the stake", "chips carry over; no chips means a fresh stake"),
    ),
    Option(
        "numbers",
        "Numbers",
        ("deal", "keep"),
        "Whose faces are whose after someone joins or leaves",
        (
            "faces are shared out again when someone joins or leaves",
            "players keep their faces while their share stays the same",
        ),
    ),
    Option(
        "match",
        "Match",
        ("net", "games"),
        "What wins the match",
        ("whoever is most chips up wins the match", "the most games won wins the match"),
    ),
)
