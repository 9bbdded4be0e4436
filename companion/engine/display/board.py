"""A match as it stands, in terms that let any front end draw any game."""

from typing import Literal

from msgspec import Struct

from companion.engine.display.log import dice_name
from companion.engine.rules.question import PASS, Faces
from companion.text import listed


class Skill(Struct, frozen=True):
    """An ability on a sheet: `when` it is used, and the `reason` if it cannot be just now."""

    id: str
    name: str
    # What several like it are called together, such as "spells".
    group: str
    when: str
    reason: str
    offered: bool
    # What it does, in a few words.
    gist: str = ""


class Sheet(Struct, frozen=True):
    """One player's character."""

    id: str
    name: str
    build: str
    # Labels and values, such as ("Atk", 4).
    stats: tuple[tuple[str, int], ...]
    conditions: tuple[str, ...]
    skills: tuple[Skill, ...]

    def unavailable(self) -> list[tuple[str, str]]:
        """What cannot be used and why, with skills that share a reason named together."""
        by_reason: dict[str, list[Skill]] = {}
        for skill in self.skills:
            if skill.reason:
                by_reason.setdefault(skill.reason, []).append(skill)
        return [(self._label(skills), reason) for reason, skills in by_reason.items()]

    def _label(self, skills: list[Skill]) -> str:
        if len(skills) > 1 and len(skills) == len(self.skills):
            return listed(dict.fromkeys(skill.group or "skills" for skill in skills))
        group = skills[0].group
        if len(skills) > 2 and group and all(skill.group == group for skill in skills):
            whole = len(skills) == sum(skill.group == group for skill in self.skills)
            return group if whole else f"other {group}"
        return ", ".join(skill.name for skill in skills)


class Member(Struct, frozen=True):
    id: str
    name: str


class Seat(Struct, frozen=True):
    """A side and its score. `full` is the score at which its gauge is full."""

    id: str
    name: str
    members: tuple[Member, ...]
    amount: int
    full: int
    # "winner", "out", what it is doing (such as "attacking"), or nothing.
    role: str = ""
    asked: bool = False
    # Labels and values, such as ("pays on", "1–3"). The first matters most.
    details: tuple[tuple[str, str], ...] = ()
    sheets: tuple[Sheet, ...] = ()
    # What the last roll did to its score, such as "just paid 2".
    change: str = ""


class Offer(Struct, frozen=True):
    """A word that the question accepts. `id` is what a click submits, and `word` is typed."""

    id: str
    word: str
    # Its printed name, if that is not its word.
    name: str = ""
    # Its dice and what they must show, such as "3+ on d4".
    roll: str = ""
    gist: str = ""
    # Whether it picks a player or a team, whose id may be spelt like any word.
    is_player: bool = False
    # The dice that are asked for straight after it is picked.
    dice: Faces = ()

    @property
    def is_pass(self) -> bool:
        return self.id == PASS and not self.is_player

    @property
    def title(self) -> str:
        """What it is shown as."""
        return self.name or self.word.strip('"')


class NextStep(Struct, frozen=True):
    """Something that bare numbers would go to: an ability of a routine, or the question itself."""

    label: str
    # The dice that it takes first, if any.
    dice: Faces
    # Empty for the question's own dice.
    offer: str = ""

    @property
    def text(self) -> str:
        """Such as "Flameburst, d4"."""
        return f"{self.label}, {dice_name(self.dice)}" if self.dice else self.label


class Board(Struct, frozen=True):
    title: str = ""
    progress: str = ""
    seats: tuple[Seat, ...] = ()
    # What the scores count, such as "HP", and how they are drawn.
    unit: str = ""
    # The unit after a score of one, if that differs, such as "chip".
    unit_of_one: str = ""
    gauge: Literal["bar", "stacks", "sheet"] = "bar"
    # On a sheet: its latest rows, each a label and then a cell for each seat.
    rows: tuple[tuple[str, ...], ...] = ()
    # None in a game that has no pot.
    pot: int | None = None
    # What the table would want to know at a glance, a sentence each.
    remarks: tuple[str, ...] = ()
    # The question or, once the match is over, its result.
    headline: str = "No match yet"
    # What is going on, for those who are waiting. Empty if the headline will do.
    doing: str = ""
    over: bool = False
    # Why the players are not being asked the question just now, or nothing.
    interruption: str = ""
    # The ids of the players who may answer.
    asked: tuple[str, ...] = ()
    dice: Faces = ()
    offers: tuple[Offer, ...] = ()
    # Whether the die may be left unrolled.
    optional: bool = False
    # Whether it is answered with a number.
    takes_figure: bool = False
    # The hand, each die in words, and how many of the question's own dice are in it.
    held: tuple[str, ...] = ()
    dice_held: int = 0
    # Where bare numbers would go, in order. It has several steps only with a routine.
    steps: tuple[NextStep, ...] = ()


class Odds(Struct, frozen=True):
    """Exact chances at a question: a percentage by offer id, and a remark on the roll."""

    chances: dict[str, str]
    remark: str = ""
