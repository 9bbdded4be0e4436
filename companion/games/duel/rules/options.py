"""The house rules of Dice, Pen, & Paper."""

from companion.engine.rules.setup import Option
from events.frozen import Frozen

STARTING_HP = {"duel": 100, "teams": 500}


class DuelOptions(Frozen):
    # For every side, or for each in seat order.
    hp: int | tuple[int, ...]
    target: str = "next"
    bonus: str = "pierce"
    skills: str = "each"
    spells: str = "turn"
    shroud: str = "half"
    dispel: str = "both"
    cap: str = "off"
    charge: str = "devour"
    dying: str = "react"
    dispelled: str = "bare"
    tables: str = "reflect"
    ambush: str = "off"

    def starting_hp(self, sides: int) -> tuple[int, ...]:
        return self.hp if isinstance(self.hp, tuple) else (self.hp,) * sides


TARGET = Option(
    "target",
    "Target",
    ("next", "any"),
    "Whom a player in a ring attacks",
    ("each attacks the next player", "each picks whom to attack"),
    common=True,
)
OPTIONS = (
    Option(
        "hp",
        "HP",
        range(1, 10000),
        "Starting health; 150/400 gives each side its own",
        common=True,
        per_side=True,
    ),
    TARGET,
    Option(
        "bonus",
        "Bonus",
        ("pierce", "pooled"),
        "Whether defence reduces spell and skill damage",
        ("spell and skill damage lands whole", "defence reduces spell and skill damage too"),
    ),
    Option(
        "skills",
        "Skills",
        ("each", "one", "round"),
        "How many class skills a character may use in a turn",
        (
            "each class skill once a turn",
            "one class skill a turn in all",
            "each class skill once until your next turn",
        ),
    ),
    Option(
        "spells",
        "Spells",
        ("turn", "round"),
        "How often a character may cast",
        ("one spell a turn, attacking or defending", "no second spell until your next turn"),
    ),
    Option(
        "shroud",
        "Shroud",
        ("half", "miss"),
        "What Dark Shroud does to blows",
        ("Dark Shroud halves blows", "Dark Shroud makes blows miss"),
    ),
    Option(
        "dispel",
        "Dispel",
        ("both", "foe"),
        "Whose bonuses Dispel cancels",
        ("Dispel cancels both sides' bonuses", "Dispel cancels only the foe's bonuses"),
    ),
    Option(
        "cap",
        "Cap",
        ("off", "on"),
        "Whether gains stop at starting HP",
        ("gains may pass starting HP", "gains stop at starting HP"),
    ),
    Option(
        "charge",
        "Tension",
        ("devour", "spells", "all"),
        "What Tension Raise doubles",
        (
            "Tension Raise doubles a spell or Soul Devour",
            "Tension Raise doubles spells alone",
            "Tension Raise doubles the next bonus from any ability",
        ),
    ),
    Option(
        "dying",
        "Dying",
        ("react", "ward"),
        "Which reactions a side at 0 HP or less may use",
        ("the dying may use any reaction", "the dying may use only Wall Ward"),
    ),
    Option(
        "dispelled",
        "Races",
        ("bare", "racial"),
        "Whether Dispel cancels a race's Atk and Def",
        (
            "Dispel cancels a race's Atk and Def",
            "Dispel leaves a race's Atk and Def",
        ),
    ),
    Option(
        "tables",
        "Tables",
        ("reflect", "redirect"),
        "Whether Turn Tables also heals the Thief",
        ("Turn Tables only hurts the foe", "Turn Tables gives the Thief what the foe loses"),
    ),
    Option(
        "ambush",
        "Ambush",
        ("off", "on"),
        "Whether a hidden attacker meets any defence",
        ("a hidden attacker still meets the d8", "a hidden attacker meets no defence"),
    ),
)
