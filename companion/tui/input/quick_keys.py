"""Keys that act at once on an empty line: a few always, and the number pad with `quick on`."""

from msgspec.structs import replace
from textual import events

from companion.engine.commands import Redo, Undo
from companion.engine.display.log import faces_text
from companion.engine.input.command import Input
from companion.errors import Refusal
from companion.tui.input.entry_line import character_of
from companion.tui.input.input_controller import InputController
from companion.tui.input.partial_answer import PartialAnswer, can_pass
from companion.tui.input.readback import refusal
from companion.tui.screens.play_view import PlayView

UNDO, REDO, NEXT_OFFER, SKIP, ACCEPT = "/", "*", "+", "-", "."
# A key that comes this soon after a refused one was pressed before the refusal could be read.
BURST_SECONDS = 0.25
# What a European number pad has in place of the point.
_DECIMAL_COMMAS = (",", "separator")
_ARROWS = {"left": -1, "right": 1}
_ACTING = ("enter", "backspace", "ctrl+z", "ctrl+y", *_ARROWS)


class QuickKeys:
    """Turns single keys into input. The play screen redraws after each key that is taken."""

    def __init__(self, controller: InputController, view: PlayView) -> None:
        self._controller, self._view = controller, view
        # When a key was last refused or ignored, and how many were ignored after the refusal.
        self._refused_at: float | None = None
        self.ignored = 0

    def take(self, event: events.Key) -> bool:
        """Act on a key that was pressed on an empty line. False if it is an ordinary key."""
        key = character_of(event) or event.key
        key = ACCEPT if key in _DECIMAL_COMMAS else key
        if self._view.board.takes_figure and (key.isdecimal() or key in (SKIP, ACCEPT)):
            return False  # Only Enter tells where a number ends.
        if self._acts_at_once(key) and self._controller.too_soon():
            return True
        if not self._view.settings.quick:
            return self._shared(key)
        key = "enter" if key == "ctrl+j" else key  # What tmux makes of the number pad's Enter.
        if self._in_refused_burst(key, event.time):
            self._refused_at, self.ignored = event.time, self.ignored + 1
            return True
        self._refused_at, self.ignored = None, 0
        try:
            taken = self._quick(key) or self._shared(key)
        except Refusal as error:
            self._controller.say(refusal(error))
            taken = True
        if taken and self._controller.notice.refused:
            self._refused_at = event.time
        return taken

    def _acts_at_once(self, key: str) -> bool:
        quick = key.isdecimal() or key in (UNDO, REDO, NEXT_OFFER, SKIP, "ctrl+j", *_ARROWS)
        always = key in ("enter", "ctrl+z", ACCEPT) and not self._controller.pending
        return always or (quick and self._view.settings.quick)

    def _in_refused_burst(self, key: str, time: float) -> bool:
        soon = self._refused_at is not None and time - self._refused_at < BURST_SECONDS
        return soon and (len(key) == 1 or key in _ACTING)

    def _shared(self, key: str) -> bool:
        """Act on the keys that also work with quick keys off. False for any other key."""
        view = self._view
        if key == ACCEPT and view.suggestion:
            self._controller.submit(view.suggestion)
        elif key in _ARROWS and view.offers:
            self._move_highlight(_ARROWS[key])
        elif key == "enter" and not self._controller.pending and (pick := self._highlighted()):
            self._choose(pick)
        else:
            return False
        return True

    def _quick(self, key: str) -> bool:
        controller, board = self._controller, self._view.board
        partial = controller.partial
        if key.isdecimal():
            self._digit(key)
        elif key in ("enter", " ") and partial.digit:
            self._add_face(int(partial.digit))
        elif key == "enter" and not controller.pending and not self._highlighted():
            if partial.numbers_offers(board) and board.offers:
                raise Refusal(f"Nothing is highlighted: pick from 1 to {len(board.offers)}")
            controller.enter(board)
        elif key == UNDO and partial.begun:
            controller.set_partial(partial.shortened(), board)
        elif key in (UNDO, REDO):
            controller.submit(Undo() if key == UNDO else Redo())
        elif key == SKIP:
            controller.skip(board)
        elif key == NEXT_OFFER:
            self._move_highlight(1)
        elif key in _ARROWS and any(offer.id == key for offer in board.offers):
            controller.submit(Input.of(key))
        elif key == ACCEPT and not self._view.suggestion:
            raise Refusal("No routine is being offered")
        else:
            return key == " "
        return True

    def _digit(self, digit: str) -> None:
        controller, board = self._controller, self._view.board
        partial = controller.partial
        dice = partial.dice(board)
        if digit == "0" and not partial.begun and dice[:1] != (10,):
            self._offer_ten()
        if partial.cursor or not dice:
            self._pick(int(digit))
            return
        if partial.doubt:
            advice = "Enter alone passes" if can_pass(board) else "Key the die that is asked for"
            raise Refusal(f"{faces_text(partial.faces)} needed Enter, as {partial.doubt}. {advice}")
        sides, typed = dice[0], partial.digit + digit
        face = 10 if sides == 10 and not int(typed) else int(typed)
        if not 1 <= face <= sides:
            raise Refusal(f"{typed} is not on a d{sides}")
        if sides > 10 and face * 10 <= sides:
            controller.set_partial(replace(partial, digit=typed), board)
        else:
            self._add_face(face)

    def _offer_ten(self) -> None:
        """A 0 straight after a 1 on a d10 was meant as a 10, but the 1 has been entered."""
        if line := self._view.session.hints.ten_for_one():
            raise Refusal(
                f"The 1 was entered: a 10 is the 0 key. To change it: {line}", suggestion=line
            )

    def _add_face(self, face: int) -> None:
        controller, view = self._controller, self._view
        doubt = view.doubt_about(controller.partial, face)
        controller.add_face(face, view.board, doubt)

    def _pick(self, number: int) -> None:
        board, offers = self._view.board, self._view.offers
        if not offers:
            raise Refusal(f"{number} does not fit: no match is running")
        if not self._controller.partial.numbers_offers(board):
            raise Refusal(
                f"{number} does not fit: Enter passes, and {NEXT_OFFER} numbers the choices"
            )
        if not 1 <= number <= len(offers):
            raise Refusal(f"{number} does not fit: pick from 1 to {len(offers)}")
        self._choose(offers[number - 1].id)

    def _choose(self, id: str) -> None:
        if late := self._view.late.get(id):
            self._controller.go_back(late)
        else:
            self._controller.submit(Input.of(id))

    def _highlighted(self) -> str:
        return self._controller.partial.cursor or self._view.last_pick

    def _move_highlight(self, step: int) -> None:
        board, now = self._view.board, self._highlighted()
        ids = [offer.id for offer in self._view.offers]
        if not ids:
            raise Refusal("There is nothing to pick")
        place = ids.index(now) + step if now in ids else min(step, 0)
        partial = self._controller.partial
        partial = partial.shortened() if partial.doubt else partial
        partial = replace(partial, cursor=ids[place % len(ids)], digit="")
        if partial.going_back:
            partial = PartialAnswer(cursor=partial.cursor)
        self._controller.set_partial(partial, board)
