"""A duel that is already under way, and a tour of it a step at a time."""

from enum import IntEnum

from msgspec import Struct

from companion.engine.display.board import Board
from companion.engine.display.styled import Prose, strong
from companion.engine.parsing.quoting import quoted
from companion.engine.rules.question import PASS
from companion.session.open_session import OpenSession

SCRIPT = """\
character Ann elf ranger atk=3 spells=flameburst,dispel
character Bob dwarf wizard atk=2
new duel Ann Bob
5 2
flameburst 3 volley 14 7
4
ward 12
3
5
shining-shot 2 6
2
note Bob swears revenge
sheerwind 4 9
3
""".splitlines()


class Stop(IntEnum):
    ROLL = 1
    ROUTINE = 2
    QUICK_KEYS = 3
    MENDING = 4


class Advice(Struct, frozen=True):
    """Why to type something, and what. A `single_key` needs no Enter."""

    reason: str
    line: str
    single_key: bool = False


class Tour:
    """Each stop is shown until the user has done it, which they may do in any order."""

    def __init__(self, session: OpenSession) -> None:
        self._session = session
        self._left = set(Stop)
        # As they were when last followed.
        self._entries, self._board, self._quick = session.entries, session.table.board(), False

    def follow(self, board: Board, *, quick: bool) -> None:
        """Take in what has been done since the last call."""
        session = self._session
        if session.steps.just_corrected():
            self._left.discard(Stop.MENDING)
        elif session.entries > self._entries:
            used = {answer.ability for answer in session.table.last_answers() if answer.faces}
            if used:
                self._left.discard(Stop.ROLL)
            if used & {step.offer for step in self._board.steps if step.offer}:
                self._left.discard(Stop.ROUTINE)
            if used and quick:
                self._left.discard(Stop.QUICK_KEYS)
        self._entries, self._board, self._quick = session.entries, board, quick

    def text(self) -> Prose:
        if not self._left:
            return (
                "That is the tour. Play on, or type " + strong("help rules")
                + " to learn the game, or " + strong("home") + " to start a night of your own."
            )  # fmt: skip
        stop = min(self._left)
        advice = self._advice(stop)
        verb, end = ("Press ", ".") if advice.single_key else ("Type ", " and Enter.")
        text = f"Step {stop} of {len(Stop)}. {advice.reason} {verb}" + strong(advice.line) + end
        if stop is Stop.ROLL:
            text += " New to the game? " + strong("help rules") + " teaches it in a page."
        return text

    def _advice(self, stop: Stop) -> Advice:
        board = self._board
        if not board.seats:
            return Advice("The duel has been taken back.", "redo")
        if board.over:
            return Advice("The match is over.", "rematch")
        if stop is Stop.MENDING and (mending := self._mending()):
            return mending
        if stop is Stop.QUICK_KEYS and not self._quick:
            return Advice("Quick keys enter each die with no Enter.", "quick on")
        if stop is Stop.ROUTINE and (routine := self._routine()):
            return routine
        dice = next((step.dice for step in board.steps if step.dice), ())
        if not dice:
            words = [offer.word for offer in board.offers]
            return Advice("Play on.", PASS if PASS in words else words[0])
        face = _example(dice[0])
        reason = {
            Stop.ROLL: "You roll real dice, and enter them.",
            Stop.QUICK_KEYS: "One key is now enough.",
        }.get(stop, "Play on to the next attack.")
        return Advice(f"{reason} Say the d{dice[0]} shows {face}.", face, single_key=self._quick)

    def _routine(self) -> Advice | None:
        """Set one at an attack, and then use it."""
        board = self._board
        if board.steps and board.steps[0].offer:
            faces = " ".join(_example(sides) for step in board.steps for sides in step.dice)
            reason = f"Now bare dice go to {board.steps[0].label}, and then to the roll."
            return Advice(reason, faces, single_key=self._quick)
        ability = next((offer for offer in board.offers if offer.dice == "d4"), None)
        if ability is None or board.dice != (10,):
            return None
        name = self._session.table.name_of(board.asked[0])
        reason = f"If {name} uses {ability.title} every turn, a routine saves naming it."
        return Advice(reason, f"usual {quoted(name)} {ability.word}")

    def _mending(self) -> Advice | None:
        """The last plain roll from before the tour began."""
        for number in range(min(len(SCRIPT), self._entries), 0, -1):
            if (was := self._session.steps.spelled(number)).isdecimal():
                face = int(was) - 1 or 2
                reason = (
                    f"Entry {number}'s {was} was really a {face}. Mend it, and the sums follow."
                )
                return Advice(reason, f"fix {number} {face}")
        return None


def _example(sides: int) -> str:
    """A fixed face of one digit: the program rolls for nobody."""
    return str(min(9, sides * 3 // 4))
