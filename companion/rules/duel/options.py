"""The house rules of Dice, Pen, & Paper."""

from dataclasses import dataclass

from companion.rules.options import Option

STARTING_HP = {"duel": 100, "teams": 500}


@dataclass(frozen=True, slots=True)
class DuelOptions:
    hp: int
    bonus: str = "pierce"
    skills: str = "each"
    spells: str = "turn"
    shroud: str = "half"
    dispel: str = "both"
    cap: str = "off"


OPTIONS = (
    Option("hp", "HP", range(1, 10000), "A side's starting HP; 250 is the long duel"),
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
        ("each", "one"),
        "How many class skills a character may use in a turn",
        ("each class skill once a turn", "one class skill a turn in all"),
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
        "Which sides Dispel strips",
        ("Dispel strips both sides", "Dispel strips the foe alone"),
    ),
    Option(
        "cap",
        "Cap",
        ("off", "on"),
        "Whether gains stop at starting HP",
        ("gains may pass starting HP", "gains stop at starting HP"),
    ),
)
