"""Counts the real rolls of the current history: undone and corrected ones are not in it."""

from collections import defaultdict
from math import sqrt

from companion.engine.entries.answers import Answers
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.question import Faces
from companion.session.group.copies import Copies
from companion.session.open_session import OpenSession


class DiceCount:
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
        self.dice: dict[int, DiceCount] = {}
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
        self.dice: dict[int, DiceCount] = {}
        # By `person_keys`, so that several sessions can be added together.
        self.players: defaultdict[str, Player] = defaultdict(Player)

    def add_session(self, session: OpenSession, copies: Copies | None = None) -> "Tally":
        """With `copies`, only the matches that count as they are in its file."""
        here = {}
        for id, key in session.table.person_keys().items():
            here[id] = self.players[key]
            here[id].name = session.table.name_of(id)
        for dice in (self.dice, *(player.dice for player in here.values())):
            for rolls in dice.values():
                rolls.new_night()
        for numbers in session.matches.rolled():
            if copies is None or copies.counts(
                session.file.path, session.history.id_at(numbers[0])
            ):
                for snapshot in session.table.snapshots(numbers[0], numbers[-1]):
                    if isinstance(snapshot.entry, Answers):
                        self._add_entry(snapshot.entry, snapshot, here)
        return self

    def _add_entry(self, entry: Answers, after: Snapshot, here: dict[str, Player]) -> None:
        spec, rolls = after.spec, [answer for answer in entry.given if answer.faces]
        for answer in rolls:
            _rolls(self.dice, answer.dice[0]).add(answer.faces)
            _rolls(here[answer.player].dice, answer.dice[0]).add(spec.own_faces(answer))
        for luck in spec.luck(rolls, after):
            here[luck.player].favour(luck.above_expected, luck.variance, luck.dice)


def _rolls(dice: dict[int, DiceCount], sides: int) -> DiceCount:
    if sides not in dice:
        dice[sides] = DiceCount(sides)
    return dice[sides]
