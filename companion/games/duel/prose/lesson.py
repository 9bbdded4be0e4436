"""Dice, Pen, & Paper on one page, for a group that has never played."""

from companion.engine.display.document import Block, Bullets, Grid, Paragraph
from companion.engine.display.styled import strong

_IN_TEAMS = (
    "A team shares its HP, and adds its d6s for initiative. On its turn all attack, and the "
    "other team picks one member to defend against them. For a boss: help boss."
)


def lesson(*, teams: bool) -> list[Block]:
    steps = [
        strong("Build.") + " Pick a race, a class and up to two spells, or go ready-made.",
        strong("Start.") + " Each rolls a d6. The highest begins, and each attacks the next.",
        strong("Attack.") + " Roll d10 × Atk (attack). First use skills, and one spell at most.",
        strong("Defend.") + " Roll d8 × Def (defence). Skills and a spell come first again.",
        strong("Damage.") + " Attack less defence (at least 0), plus bonuses, comes off HP.",
        strong("React.") + " Some classes then heal or strike back. At 0 HP you are out.",
    ]
    turn = [
        ("Ann, with Atk 4, casts Flameburst: her d4 shows 3", "fl 3", "a bonus of 3"),
        ("Her d10 shows 7", "7", "7 × 4 = 28"),
        ("Bob, with Def 3, rolls the d8: 5", "5", "5 × 3 = 15"),
        ("Bob loses 16 HP, and it is his turn", "", "28 − 15 + 3 = 16"),
    ]
    return [
        Paragraph("The last side with HP (health) wins. You need a d4, d6, d8, d10, d12 and d20."),
        Bullets(steps),
        *([Paragraph(_IN_TEAMS)] if teams else []),
        Grid(("A turn", "Type", "Sum"), turn),
    ]
