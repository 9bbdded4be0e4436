"""What a score sheet is set up with."""

from companion.engine.rules.setup import Option
from events.frozen import Frozen, Text

USUAL_NAME = "Score sheet"


class TallyOptions(Frozen):
    name: Text = USUAL_NAME
    wins: str = "high"
    goal: int | None = None
    rounds: int | None = None


OPTIONS = (
    Option("name", "Name", (), "The game, such as Farkle", common=True, names_game=True),
    Option(
        "wins",
        "Wins",
        ("high", "low"),
        "Whether the highest total wins, or the lowest",
        common=True,
    ),
    Option(
        "goal",
        "Goal",
        range(1, 1_000_000),
        "It ends with the round in which a total reaches this",
        common=True,
    ),
    Option("rounds", "Rounds", range(1, 1000), "It ends after this many rounds", common=True),
)
