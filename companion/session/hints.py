"""What helps someone to type the next line: help, completions and suggestions."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from companion.engine.commands import Command, Correct
from companion.engine.corrections.search import turns_back
from companion.engine.dialect import LateOffer, dialect_of
from companion.engine.display.board import NextStep, Offer
from companion.engine.display.document import Block
from companion.engine.display.styled import MoveName
from companion.engine.entries.answers import Answers
from companion.engine.replay.entry import CommandEntry, Usage
from companion.engine.rules.moves import faces_shown
from companion.engine.rules.question import Faces
from companion.language import line_up, screen_words
from companion.language.completion import complete
from companion.language.fix_lines import FixLine, fixes_in_turn
from companion.language.help import explain
from companion.language.screen_words import ScreenCommand
from companion.language.sentences.questions import asked_for
from companion.language.shortest_keys import Keys, shortest_keys
from companion.language.syntax import usages
from companion.session.storage.file import SessionFile
from companion.session.table import Table

# How many entries are searched for habits and earlier picks.
_LONG_LOOK_BACK = 400


class Hints:
    def __init__(self, file: SessionFile, table: Table) -> None:
        self._file, self._table = file, table

    def help(self, word: str = "", more: Mapping[str, Usage] | None = None) -> list[Block]:
        """The help on a word. `more` holds the words that a front end adds to the language."""
        return explain(word, self._table.snapshot(), more)

    def usages(self) -> dict[str, Usage]:
        """Every command of the language, by its word."""
        return usages(self._table.snapshot())

    def completions(self, line: str, more: Iterable[str] = (), at: int | None = None) -> list[str]:
        """Each line that `line` could be completed to."""
        return complete(line, self._table.snapshot(at), self._file.history.projection, more)

    def shortest_keys(self, offers: Sequence[Offer], at: int | None = None) -> Mapping[str, Keys]:
        """The least that picks each of a board's offers, by id."""
        return shortest_keys(offers, self._table.snapshot(at))

    def screen_command(
        self, line: str, at: int | None = None, *, plain: bool = False
    ) -> ScreenCommand | None:
        """The screen word that `line` gives, or None if the line is for the session."""
        then = self._table.snapshot(at)
        return screen_words.read(line, then, plain=plain) or asked_for(line, then)

    def doubt_about(self, step: NextStep | None, face: int, at: int | None = None) -> str:
        """Why a die that is keyed for `step` may be meant for another roll, or nothing."""
        then = self._table.snapshot(at)
        return dialect_of(then).doubt_about(step, face, then) if step else ""

    def doubt_about_entry(self, number: int) -> str:
        """Why a correction by number may not be meant for that entry, or nothing."""
        projection = self._file.history.projection
        if number < projection.start_of_match(len(projection)) and projection.last.number > 1:
            return f"Entry {number} is from before this match"
        spots = (spot for turn in islice(turns_back(projection), 2) for spot in turn)
        if any(number in faces_shown(spot.played.move) for spot in spots):
            return f"This changes entry {number}, and not the {number} that was just rolled"
        return ""

    def late_offers(self) -> list[LateOffer]:
        """The abilities that could still go back into this turn."""
        now = self._table.snapshot()
        return dialect_of(now).late_offers(now)

    def go_back(self, late: LateOffer, faces: Faces) -> Correct | NextStep:
        """The correction that takes a late offer, or the roll that it needs after `faces`."""
        history = self._file.history.projection
        outcome = dialect_of(history.last).go_back(late, faces, history)
        if isinstance(outcome, Correct):
            return outcome
        return NextStep(late.offer.title, outcome.latest.question.dice)

    def fix_lines(self, number: int) -> list[FixLine]:
        """How to correct each roll of an entry by name. Only the latest match's have a name."""
        fixes = fixes_in_turn(self._file.history.projection, number)
        return [fix for fix in fixes if fix.number == number]

    def fix_for(self, number: int, move: MoveName) -> FixLine | None:
        """For a move that an entry's lines tell of, if only one of its turn so far is like it."""
        fixes = fixes_in_turn(self._file.history.projection, number)
        showing = [fix for fix in fixes if fix.number <= number and move in fix.moves]
        # A held die is listed where it was typed, and again where it was played.
        lines = {(fix.start, fix.end): fix for fix in showing}
        return showing[0] if len(lines) == 1 else None

    def ten_for_one(self) -> str:
        """If the last entry ends with a 1 on a d10, the line that makes it a 10."""
        rolls = [fix for fix in self.fix_lines(self._table.entries) if fix.moves[0].face]
        if rolls and [(move.sides, move.face) for move in rolls[-1].moves] == [(10, 1)]:
            return f"{rolls[-1].start}10{rolls[-1].end}"
        return ""

    def rematch(self) -> Command:
        """What the line `rematch` would give, or its refusal."""
        return line_up.rematch(self._table.snapshot(), {}, [])

    def last_pick(self) -> str:
        """At a question that picks a player or a team: last time's pick, if it is on offer."""
        now = self._table.snapshot()
        question = now.match.question if now.match else None
        if question is None or not question.picks:
            return ""
        for number in self._recent():
            entry = self._file.history.projection.entries[number - 1]
            for answer in reversed(entry.given if isinstance(entry, Answers) else []):
                if answer.is_for(question):
                    return answer.word if answer.word in question.picks else ""
        return ""

    def suggestion(self) -> CommandEntry | None:
        """An entry that would save the table work now, such as a routine that is being kept."""
        now = self._table.snapshot()
        recent = map(self._file.history.projection.at, self._recent())
        return dialect_of(now).suggestion(recent, now)

    def _recent(self) -> range:
        """The numbers of the latest match's last entries, latest first."""
        start = self._file.history.projection.start_of_match(self._table.entries)
        return range(self._table.entries, max(start, self._table.entries - _LONG_LOOK_BACK), -1)
