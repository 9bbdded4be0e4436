"""Counts the real rolls of the current history: undone and corrected ones are not in it."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from companion.entries import Answers, Slot
from companion.projection.play import Frame
from companion.rules.duel.build import ABILITIES
from companion.rules.match import Faces
from companion.rules.well.happenings import Thrown
from companion.text import fold


class Rolls:
    """The throws of one kind of die. Order within a throw is the typist's, so it is not used."""

    def __init__(self, sides: int) -> None:
        self.sides = sides
        self.counts = [0] * sides
        # The longest runs of throws above and below average.
        self.hot = self.cold = 0
        # Dice in throws that followed a throw with a 1, and how many of those showed 1.
        self.after_one = self.ones_after_one = 0
        self._run, self._had_one = 0, False

    def add(self, faces: Faces) -> None:
        for face in faces:
            self.counts[face - 1] += 1
        if self._had_one:
            self.after_one += len(faces)
            self.ones_after_one += faces.count(1)
        self._had_one = 1 in faces
        lean = 2 * sum(faces) - len(faces) * (self.sides + 1)
        self._run = max(self._run, 0) + 1 if lean > 0 else min(self._run, 0) - 1 if lean else 0
        self.hot, self.cold = max(self.hot, self._run), max(self.cold, -self._run)

    def new_night(self) -> None:
        self._run, self._had_one = 0, False

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def mean(self) -> float:
        return sum(face * seen for face, seen in enumerate(self.counts, 1)) / self.total

    @property
    def expected(self) -> float:
        return (self.sides + 1) / 2


class Player:
    def __init__(self) -> None:
        self.name = ""
        self.dice: dict[int, Rolls] = {}
        # Each die that could favour them adds its outcome in standard deviations.
        self._favour, self.chances = 0.0, 0

    def favour(self, above_expected: float, variance: float, dice: int) -> None:
        self._favour += above_expected / sqrt(variance)
        self.chances += dice

    @property
    def luck(self) -> float:
        """A z-score: fair dice keep it between −2 and 2 nineteen nights in twenty."""
        return self._favour / sqrt(self.chances) if self.chances else 0.0


class Tally:
    def __init__(self) -> None:
        self.dice: dict[int, Rolls] = {}
        # By folded name, so that several sessions can be added together.
        self.players: defaultdict[str, Player] = defaultdict(Player)

    def add_session(self, history: Sequence[Slot], frames: Sequence[Frame]) -> "Tally":
        here = {}
        for id, name in frames[-1].roster.names.items():
            here[id] = self.players[fold(name)]
            here[id].name = name
        for dice in (self.dice, *(player.dice for player in here.values())):
            for rolls in dice.values():
                rolls.new_night()
        for slot, frame in zip(history, frames[1:], strict=True):
            if isinstance(slot.entry, Answers):
                self._add_entry(slot.entry, frame, here)
        return self

    def _add_entry(self, entry: Answers, frame: Frame, here: dict[str, Player]) -> None:
        for answer in entry.answers:
            if not answer.faces:
                continue
            sides, player = answer.dice[0], here[answer.player]
            opposed = answer.ability and ABILITIES[answer.ability].opposed
            own = answer.faces[:-1] if opposed else answer.faces
            _rolls(self.dice, sides).add(answer.faces)
            _rolls(player.dice, sides).add(own)
            if answer.key != "throw":
                player.favour(sum(own) - len(own) * (sides + 1) / 2, (sides**2 - 1) / 12, len(own))
        for throw in frame.happenings:
            if isinstance(throw, Thrown):
                poisoned = frame.setup is not None and frame.setup.game == "poisoned"
                _well_luck(throw, here, spared=throw.thrower if poisoned else "")


def _rolls(dice: dict[int, Rolls], sides: int) -> Rolls:
    if sides not in dice:
        dice[sides] = Rolls(sides)
    return dice[sides]


def _well_luck(throw: Thrown, here: dict[str, Player], spared: str) -> None:
    """The first out of chips wins, so in the Well it is lucky to have to pay."""
    payers, dice = [throw.owners[face - 1] for face in throw.faces], len(throw.faces)
    for owner in set(throw.owners) - {"", spared}:
        share = throw.owners.count(owner) / len(throw.owners)
        here[owner].favour(payers.count(owner) - dice * share, share * (1 - share), dice)
