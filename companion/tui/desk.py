"""What becomes of the lines that are typed, pasted and clicked at the table."""

from collections.abc import Callable, Sequence

from textual import events

from companion.errors import CompanionError, Refusal
from companion.language.reader import Help
from companion.rules.match import PASS
from companion.story.board import Board
from companion.table.table import Table
from companion.tui.backlog import Backlog
from companion.tui.entry_line import EntryLine
from companion.tui.readback import Notice, abandons, refusal, told
from companion.tui.screens.words import ScreenWords

_CHANGED = "The question changed while you were typing: check the line, then press Enter again"
_ABANDON = "! A match is still running. Abandon it? It stays in the log, with no winner."
_OR_END = " To have its finished games scored, type end first."


class Desk:
    def __init__(
        self, table: Table, entry: EntryLine, words: ScreenWords, show: Callable[[], None]
    ) -> None:
        self._table, self._entry, self._words, self._show = table, entry, words, show
        self.backlog = Backlog()
        # Whether the last attempt to store an entry failed.
        self.unsaved = False
        self._notice, self._notice_for = Notice(), ""
        # The table's position when the line was begun.
        self._begun: object = None
        self._begun_known = False

    @property
    def notice(self) -> Notice:
        """It stays until the line is edited."""
        return self._notice if self._entry.value == self._notice_for else Notice()

    @property
    def confirming(self) -> bool:
        return self.notice.text.startswith(_ABANDON)

    def say(self, notice: Notice) -> None:
        self._notice, self._notice_for = notice, self._entry.value
        self.edited()
        self._show()

    def edited(self) -> None:
        if not self._entry.value:
            self._begun_known = False
        elif not self._begun_known:
            self._begun, self._begun_known = self._table.position(), True

    def caught(self, key: events.Key) -> bool:
        if caught := self.backlog.caught(key):
            self._show()
        return caught

    def clear(self) -> None:
        self.backlog.clear()
        self._entry.put("")
        self.say(Notice())

    def clicked(self, word: str, board: Board) -> None:
        """A click adds its word to the line, which is entered as soon as it is a whole answer."""
        if self.notice.refused:
            self._entry.put("")
        self._entry.append_word(word)
        if len(self._entry.value.split()) >= len(board.dice) or not word.isdecimal():
            self.enter(board)

    def enter(self, board: Board) -> None:
        line = self._entry.value
        if not line.strip() and not self.backlog:
            if any(offer.id == PASS for offer in board.offers):
                self.do(PASS)
        elif self._begun_known and self._begun != self._table.position():
            self._begun = self._table.position()
            self.say(refusal(Refusal(_CHANGED)))
        else:
            self._work_through(line)

    def pasted(self, lines: list[str]) -> None:
        """The first of `lines` goes into the entry line, and the last is left open there."""
        if self.backlog and len(lines) > 1:
            self.backlog.add(lines)
            self._show()
            return
        self._entry.replace(lines[0], *self._entry.selection)
        if len(lines) > 1:
            self.backlog.add(lines[1:])
            self._work_through(self._entry.value)

    def enter_lines(self, lines: Sequence[str]) -> None:
        """Lines from a form go ahead of whatever is being typed."""
        if lines:
            self.backlog.lines[:0] = lines[1:]
            self.backlog.add([self._entry.value])
            self._work_through(lines[0])

    def do(self, line: str) -> None:
        """Carry out a key's or a button's line, leaving the typed one as it is."""
        self.say(self._attempt(line))

    def _work_through(self, line: str) -> None:
        """Enter `line` and then the backlog, until one is refused or opens another screen."""
        waiting = self.backlog.lines
        while not (notice := self._attempt(line)).refused:
            self._entry.remember([line] * bool(line.strip()))
            line = waiting.pop(0)
            if not waiting or not self._entry.screen.is_active:
                break
        else:
            self.backlog.catch_burst()
        waiting += [""] * (not waiting)
        self._entry.put(line)
        self.say(notice)

    def _attempt(self, line: str) -> Notice:
        confirmed = self.confirming and line == self._entry.value
        try:
            if self._words.claims(line):
                return self._words.carry_out(line)
            if not confirmed and abandons(line, self._table):
                setup = self._table.ledger.frames[-1].setup
                advice = "" if setup and setup.builds else _OR_END
                return Notice(_ABANDON + advice, "warn strong", refused=True)
            return self._store(line)
        except CompanionError as error:
            return refusal(error)

    def _store(self, line: str) -> Notice:
        try:
            plan = self._table.enter(line)
        except CompanionError as error:
            self.unsaved |= not isinstance(error, Refusal)
            raise
        finally:
            self._begun_known = False  # The GM has now seen the table as it is.
        if isinstance(plan, Help):
            self._words.help(plan.word)
        elif plan:
            self.unsaved = False
            if not plan.is_entry:
                return Notice(told(plan, self._table, done=True), "figure")
        return Notice()
