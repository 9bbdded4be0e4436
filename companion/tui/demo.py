"""A duel that is already under way, and a tour of it a step at a time."""

from msgspec import Struct

from companion.engine.display.board import Board, NextStep
from companion.engine.display.styled import Prose, strong
from companion.engine.parsing.quoting import quoted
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


class Advice(Struct, frozen=True):
    """Why to type something, and what. A `single_key` needs no Enter."""

    reason: str
    line: str
    single_key: bool = False


class Tour:
    """Each stop is one thing to do. Doing anything moves it on, so it cannot stick."""

    def __init__(self, session: OpenSession) -> None:
        self._session = session
        self._stops = (self._roll, self._late, self._routine, self._quick_on, self._key, self._mend)
        self._place = 0
        # As they were when last followed.
        self._step, self._board, self._quick = session.position().step, session.table.board(), False

    def follow(self, board: Board, *, quick: bool) -> None:
        """Take in what has been done since the last call, and pass any stop that no longer fits."""
        step = self._session.position().step
        self._place += (step, quick) != (self._step, self._quick)
        self._step, self._board, self._quick = step, board, quick
        while self._place < len(self._stops) and self._advice() is None:
            self._place += 1

    def _advice(self) -> Advice | None:
        playing = self._board.seats and not self._board.over
        return self._stops[self._place]() if playing and self._place < len(self._stops) else None

    def text(self) -> Prose:
        advice = self._advice()
        if advice is None:
            return (
                "That is the tour. Play on, or type " + strong("help rules")
                + " to learn the game, or " + strong("home") + " to start a night of your own."
            )  # fmt: skip
        verb, end = ("Press ", ".") if advice.single_key else ("Type ", " and Enter.")
        counter = f"Step {self._place + 1} of {len(self._stops)}."
        text = f"{counter} {advice.reason} {verb}" + strong(advice.line) + end
        if not self._place:
            text += " New to the game? " + strong("help rules") + " teaches it in a page."
        return text

    def _die(self, reason: str) -> Advice | None:
        dice = next((step.dice for step in self._board.steps if step.dice), ())
        if not dice:
            return None
        face = _example(dice[0])
        return Advice(f"{reason} Say the d{dice[0]} shows {face}.", face, single_key=self._quick)

    def _roll(self) -> Advice | None:
        return self._die("You roll real dice, and enter them.")

    def _late(self) -> Advice | None:
        hints = self._session.hints
        for late in sorted(hints.late_offers(), key=lambda late: late.offer.id != late.id):
            if isinstance(step := hints.go_back(late, ()), NextStep):
                who, face = self._session.table.name_of(late.player), _example(step.dice[0])
                reason = f"{who} forgot to call {late.offer.title}, a {face}. It is not too late."
                return Advice(reason, f"{late.offer.word} {face}")
        return None

    def _routine(self) -> Advice | None:
        sheets = [sheet for seat in self._board.seats for sheet in seat.sheets if sheet.skills]
        if not sheets:
            return None
        name, skill = sheets[0].name, sheets[0].skills[0]
        reason = f"If {name} uses {skill.name} every turn, say so once, and then give just its die."
        return Advice(reason, f"usual {quoted(name)} {skill.id}")

    def _quick_on(self) -> Advice | None:
        return None if self._quick else Advice("Quick keys enter a die with no Enter.", "quick on")

    def _key(self) -> Advice | None:
        return self._die("One key is now enough.") if self._quick else None

    def _mend(self) -> Advice | None:
        who, dice = self._session.table.last_roll()
        if not dice:
            return None
        sides, was = dice[-1]
        face = was - 1 or 2
        reason = f"{who}'s {was} was really a {face}. Say so, and the sums follow."
        return Advice(reason, f"fix {quoted(who)} d{sides} {face}")


def _example(sides: int) -> str:
    """A fixed face of one digit: the program rolls for nobody."""
    return str(min(9, sides * 3 // 4))
