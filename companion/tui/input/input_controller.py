"""Submits typed, pasted and clicked input to the session, in order."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from time import monotonic

from msgspec.structs import replace

from companion.engine.commands import Command, Correct, Help
from companion.engine.dialect import LateOffer
from companion.engine.display.board import Board, NextStep, Offer
from companion.engine.display.log import faces_text
from companion.engine.entries.new_match import New
from companion.engine.entries.paper import Result
from companion.engine.input.command import Input
from companion.engine.input.interpreter import PICKED_AND_ROLLED
from companion.engine.input.items import Dash
from companion.engine.parsing.word_lookup import NoCharacter
from companion.engine.replay.entry import Scope
from companion.engine.rules.question import PASS, Faces
from companion.errors import CompanionError, Refusal, Stale
from companion.language.fix_lines import FixLine
from companion.language.screen_words import ScreenCommand
from companion.session.group.known_characters import last_characters
from companion.session.group.people import People
from companion.session.plan import Understood
from companion.session.position import Position
from companion.text import count
from companion.tui.actions import Request
from companion.tui.input.entry_line import EntryLine
from companion.tui.input.partial_answer import GoingBack, PartialAnswer, can_pass
from companion.tui.input.readback import (
    Notice,
    gave_up,
    outcome,
    overtaken,
    refusal,
    report,
)
from companion.tui.input.resuming import Resuming
from companion.tui.screen_commands import ScreenCommands

_ABANDON = "! A match is still running. Abandon it? It stays in the log, with no winner."
_OR_END = " To have its finished games scored, type end first."
_CHECK_LINE = "this is not entered: Esc clears it, or Enter enters it now"
_RECALLED = (
    "↑ brought back this earlier line, and Enter enters it again. For an 8, turn NumLock on."
)
KEYS_DROPPED = "your keys were not entered"
# For this long after a phone changes the question, a key is taken to be meant for the old one.
# It is longer when the GM was in the middle of a roll.
GLANCE_SECONDS, MID_ROLL_SECONDS = 0.6, 2.0


class Confirm(Enum):
    """What the next Enter would agree to."""

    ABANDON = auto()
    DOUBT = auto()
    LAST_CHARACTERS = auto()
    RETRY_SAVE = auto()


class InputController:
    """Holds the state of the GM's input. The play screen redraws after each call."""

    def __init__(self, resuming: Resuming, entry: EntryLine, commands: ScreenCommands) -> None:
        self._resuming, self._entry, self._commands = resuming, entry, commands
        self._session = resuming.session
        self.queued = entry.queued
        # Whether the last attempt to store an entry failed.
        self.unsaved = False
        self.partial = PartialAnswer()
        # The notice and the confirmation lapse once the entry line differs from `_notice_for`.
        # Confirming submits `_held`, from a form or a click, or else the typed line.
        self._notice, self._notice_for = Notice(), ""
        self._pending: Confirm | None = None
        self._held: Sequence[Request] = ()
        # Where the session stood when the line was begun.
        self._begun: Position | None = None
        # Where the session stood when the screen was last drawn.
        self._seen = self._session.position()
        self._unseen_until = 0.0
        # The entries that would bring the characters last offered.
        self._offered: Sequence[Request] = ()
        # The entry that was picked for the line being typed, whose number is therefore no slip.
        self._picked = 0

    @cached_property
    def _people(self) -> People:
        return People(self._session)

    @property
    def notice(self) -> Notice:
        """The message under the entry line; cleared when the line is edited."""
        return self._notice if self._entry.value == self._notice_for else Notice()

    @property
    def pending(self) -> Confirm | None:
        return self._pending if self._entry.value == self._notice_for else None

    def say(self, notice: Notice, pending: Confirm | None = None) -> None:
        """Show `notice`, in place of any confirmation or partial answer."""
        self._notice, self._notice_for = notice, self._entry.value
        self._pending, self._held, self.partial = pending, (), PartialAnswer()
        self.edited()

    def edited(self) -> None:
        if not self._entry.value:
            self._begun, self._entry.recalled, self._picked = None, "", 0
            return
        if self._begun is None:
            self._begun = self._session.position()
        if self.partial.begun:
            self.say(Notice())

    def begin_fix(self, fix: FixLine) -> None:
        """Begin the line that corrects something which has been picked."""
        self._entry.put_around_cursor(fix.start, fix.old, fix.end)
        self._picked = fix.number
        self.say(Notice(fix.advice and f"{fix.label}. {fix.advice}, or Esc to leave it.", "note"))

    def follow(self) -> None:
        """Catch up with the session. If the question changed, drop any half-keyed answer."""
        seen, self._seen = self._seen, self._session.position()
        changed, begun = not seen.agrees(self._seen, Scope.QUESTION), self.partial.begun
        if not self._session.steps.only_phones_since(seen):
            if changed and begun:
                self.say(refusal(Refusal(f"The question changed, so {KEYS_DROPPED}")))
            return
        if changed:
            wait = MID_ROLL_SECONDS if begun else GLANCE_SECONDS
            self._unseen_until = max(self._unseen_until, monotonic() + wait)
        if changed and begun:
            self.say(overtaken(KEYS_DROPPED))
        elif not (begun or self._entry.value or self.notice.refused):
            self.say(Notice())

    def too_soon(self) -> bool:
        """Whether to refuse a key because a phone has only just changed the question.

        Each refusal extends the wait, so the rest of a burst of keys is refused too.
        """
        now = monotonic()
        if now >= self._unseen_until:
            return False
        self._unseen_until = now + GLANCE_SECONDS
        self.say(overtaken(KEYS_DROPPED))
        return True

    def escape(self) -> None:
        """Clear the input. If there is none, stop asking the question that a resume needs."""
        busy = self._entry.value or self.queued or self.partial.begun or self.pending
        if self._resuming.missing and not busy:
            self._resuming.give_up()
            self.say(gave_up(self._session.steps.set_aside()))
            return
        self.queued.clear()
        self._entry.put("")
        self.say(Notice())

    def click_face(self, face: int, board: Board) -> None:
        if self._is_typing():
            self._entry.append_word(str(face))
            # A correction that was picked may take other dice than the question, so it waits.
            if not self._picked and len(self._entry.value.split()) >= self.partial.missing(board):
                self.enter(board)
        else:
            self.add_face(face, board)

    def add_face(self, face: int, board: Board, doubt: str = "") -> None:
        """A roll is entered with the last of its dice, unless a `doubt` makes it wait for Enter."""
        partial = self.partial.with_face(face)
        if partial.missing(board) > 0:
            self.set_partial(partial, board)
        elif roll := partial.going_back:
            self.go_back(roll.late, roll.earlier + partial.faces)
        elif doubt:
            self.set_partial(replace(partial, doubt=doubt), board)
        else:
            self.submit(partial.input())

    def go_back(self, late: LateOffer, faces: Faces = ()) -> None:
        """Put a late ability into its place or, if it needs more dice, ask for them first."""
        try:
            step = self._session.hints.go_back(late, faces)
        except Refusal as error:
            self.say(refusal(error))
            return
        if isinstance(step, NextStep):
            self._entry.put("")
            self.say(Notice())
            self.partial = PartialAnswer(going_back=GoingBack(late, faces, step))
        else:
            self.submit(step)

    def set_partial(self, partial: PartialAnswer, board: Board) -> None:
        more = count(partial.missing(board), "more die", "more dice")
        text = f"{faces_text(partial.faces)}, and {more} to click" if partial.faces else ""
        self.say(Notice(text, "good"))
        self.partial = partial

    def skip(self, board: Board) -> None:
        """Leave a die unrolled, or pass over a routine's next ability or else the question."""
        partial, steps = self.partial, self.partial.steps(board)
        if self._is_typing():
            self._entry.append_word("-")
        elif (partial.faces and not partial.doubt) or partial.digit or partial.going_back:
            self.say(refusal(Refusal("- does not fit in the middle of a roll")))
        elif board.optional:
            self.submit(Input.of(Dash()))
        elif len(steps) > 1:
            self.set_partial(PartialAnswer(passed=self.partial.passed + 1), board)
        elif can_pass(board):
            self.submit(Input.of(PASS))
        else:
            self.say(refusal(Refusal("There is nothing for - to pass over")))

    def click_offer(self, offer: Offer, board: Board) -> None:
        if self._is_typing():
            self._entry.append_word(offer.word)
            self.enter(board)
        else:
            faces = () if self.partial.doubt or self.partial.going_back else self.partial.faces
            self.submit(Input.of(*faces, offer.id))

    def _is_typing(self) -> bool:
        """Whether a click should add to the typed line. A refused line is cleared first."""
        if self.notice.refused:
            self._entry.put("")
        return bool(self._entry.value.strip())

    def enter(self, board: Board) -> None:
        line = self._entry.value
        if self.pending is Confirm.LAST_CHARACTERS:
            self.submit(*self._offered)
            if not self.notice.refused:
                self._enter_queue(line, confirmed=False)
        elif self.pending and self._held:
            self.submit(*self._held, confirmed=True)
        elif roll := self.partial.going_back:
            self.say(refusal(Refusal(f"{roll.step.label} needed its roll first")))
        elif self.partial.faces:
            self.submit(self.partial.input())
        elif not line.strip() and not self.queued:
            if can_pass(board):
                self.submit(Input.of(PASS))
        elif line and line == self._entry.recalled:
            self._entry.recalled = ""
            self._entry.select_all()
            self.say(Notice(_RECALLED, "warn", refused=True, calm=True))
        else:
            self._enter_queue(line, confirmed=self.pending in (Confirm.ABANDON, Confirm.DOUBT))

    def paste(self, lines: list[str]) -> None:
        """Enter each pasted line but the last, which is left in the entry line."""
        if self.queued and len(lines) > 1:
            self.queued.add(lines)
            return
        self._entry.replace(lines[0], *self._entry.selection)
        if len(lines) > 1:
            self.queued.add(lines[1:])
            self._enter_queue(self._entry.value, confirmed=False)

    def submit(self, *requests: Request, confirmed: bool = False) -> None:
        """Carry out what a key, a click or a form asks for, leaving the typed line as it is."""
        for place, request in enumerate(requests):
            notice, pending = self._attempt(request, confirmed=confirmed)
            self.say(notice, pending)
            if notice.refused:
                self._held = requests[place:] if pending else ()
                return

    def _enter_queue(self, line: str, *, confirmed: bool) -> None:
        """Enter `line` and then the queue, until one is refused or opens another screen."""
        item: str | Request = line
        while True:
            notice, pending = self._attempt(item, confirmed=confirmed)
            if notice.refused:
                self.queued.catch_burst()
                break
            self._entry.remember(item if isinstance(item, str) else "")
            finished, item, confirmed = not self.queued.lines, self.queued.pop(), False
            if finished or not self._entry.screen.is_active:
                if not isinstance(item, str):
                    self.queued.lines.insert(0, item)
                break
        # A line that there is no need to mend is selected, so that typing on replaces it.
        left = item if isinstance(item, str) else ""
        stray_roll = left.replace(" ", "").isdecimal() and not self._session.position().question
        selected = stray_roll or pending is Confirm.ABANDON
        with self._entry.prevent(EntryLine.Changed):  # The screen is about to be redrawn anyway.
            self._entry.put(left, selected=selected)
        self.say(notice, pending)

    def _attempt(self, item: str | Request, *, confirmed: bool) -> tuple[Notice, Confirm | None]:
        """Carry out one line or request. Returns what to say, and what Enter would then confirm."""
        request = (self._resuming.screen_command(item) or item) if isinstance(item, str) else item
        if isinstance(request, ScreenCommand):
            try:
                return self._commands.run(request), None
            except CompanionError as error:
                return refusal(error), None
        begun = self._begun if isinstance(item, str) else None
        before, resuming = begun or self._session.position(), bool(self._resuming.missing)
        try:
            understood = (
                self._session.read_since(before, request, resuming=resuming)
                if isinstance(request, str)
                else Understood(request)
            )
            command = understood.command
            if isinstance(command, Help):
                self._commands.help(command.word)
            elif command is not None:
                if not confirmed and self._abandons(command):
                    advice = _OR_END if self._session.table.scores_early_end() else ""
                    return Notice(_ABANDON + advice, "warn strong", refused=True), Confirm.ABANDON
                if not confirmed and (doubt := self._doubt_about(command)):
                    return doubt, Confirm.DOUBT
                plan = self._session.carry_out(understood, self._resuming.directed(command), before)
                self.unsaved = False
                return report(plan), None
        except Refusal as error:
            if isinstance(error, Stale) and self._session.steps.only_phones_since(before):
                return overtaken(_CHECK_LINE if isinstance(item, str) else KEYS_DROPPED), None
            if isinstance(item, str) and isinstance(error, NoCharacter):
                return self._offer_characters(item, error)
            return refusal(error), None
        except CompanionError as error:
            self.unsaved = True
            return refusal(error), Confirm.RETRY_SAVE
        finally:
            self._begun = None  # The GM has now seen the session as it is.
        return Notice(), None

    def _offer_characters(self, line: str, error: Refusal) -> tuple[Notice, Confirm | None]:
        """Offer the characters that a `new` line lacks from earlier sessions, or refuse it."""
        try:
            self._offered, question = last_characters(line, self._session)
        except Refusal as remaining:
            return refusal(remaining), None
        if not self._offered:
            return refusal(error), None
        return Notice(question, "note", refused=True, calm=True), Confirm.LAST_CHARACTERS

    def _doubt_about(self, command: Command) -> Notice | None:
        """The question to ask first, if a pick, a game's name or a number may be a slip."""
        if isinstance(command, Input) and command.items[1:]:
            for remark in self._session.preview(command).remarks:
                if PICKED_AND_ROLLED in remark:
                    return Notice(f"! {remark}", "warn strong", refused=True, calm=True)
        if isinstance(command, Result) and (game := self._known_game(command)):
            line = self._session.table.spell(command.model_copy(update={"game": game}))
            asked = (
                f"Is {command.game} the same game as {game}? If it is another, press Enter again"
            )
            return Notice(asked, "note", refused=True, calm=True, suggestion=line)
        if not isinstance(command, Correct) or command.said or command.number == self._picked:
            return None
        doubt = self._session.hints.doubt_about_entry(command.number)
        if not doubt:
            return None
        told = outcome(self._session.preview(command)).text
        return Notice(f"! {doubt}: {told}", "warn strong", refused=True, calm=True)

    def _known_game(self, result: Result) -> str | None:
        self._people.refresh()
        return self._people.lookalike_game(result.game)

    def _abandons(self, command: Command) -> bool:
        """Whether `command` would start a match in place of one that is running."""
        return isinstance(command, New) and self._session.preview(command).before.running
