"""A Well match in the exported log: a table for each game, with a row for each round."""

from collections.abc import Iterable, Iterator

from companion.engine.display.document import Block, Grid, Heading, Paragraph, Right
from companion.engine.display.log import LineKind, Names, faces_text, held_text
from companion.engine.display.story import Passage, Story, closed
from companion.engine.display.styled import joined
from companion.engine.rules.happenings import Dropped
from companion.games.well import narration
from companion.games.well.rules import happenings as h
from companion.text import listed

# A longer game goes on in another table, so that little is held at once.
_MOST_ROWS = 500
_APART = "\N{NO-BREAK SPACE}·\N{NO-BREAK SPACE}"


class WellStory(Story):
    def __init__(self, name: Names, *, poisoned: bool) -> None:
        super().__init__(name)
        self._poisoned = poisoned
        # The players from the first thrower on, who head the columns.
        self._seats: tuple[str, ...] = ()
        # What introduces the game, held until something happens in it.
        self._opening: list[Block] = []
        self._rows: list[list[str]] = []
        self._last_column = 0
        self._unpaid: h.Thrown | None = None

    def blocks(self, passages: Iterable[Passage]) -> Iterator[Block]:
        for passage in passages:
            if passage.interruptions:
                yield from (*self._table(), *passage.interruptions)
            for happening in passage.happenings:
                yield from self._tell(happening)
        self._note_unpaid()
        if self._rows:
            yield from self._table()

    def _tell(self, happening: object) -> Iterator[Block]:
        match happening:
            case h.Thrown():
                self._note_unpaid()
                self._unpaid = happening
            case h.Paid(throw, passed_on, _, pot, stacks):
                self._unpaid = None
                passes = ", ".join(f"{p.face} to {self.name(p.payer)}" for p in passed_on)
                row = self._add(throw, passes)
                row[-2:] = _APART.join(str(stacks[seat]) for seat in self._seats), str(pot)
                if len(self._rows) >= _MOST_ROWS and self._last_column == len(self._seats) - 1:
                    yield from self._table()
            case h.GameBegan():
                self._note_unpaid()
                if self._rows:
                    yield from self._table()
                self._begin(happening)
            case h.GameWon() | h.Refunded():
                self._note_unpaid()
                yield from self._table()
                lines = narration.lines([happening], self.name, poisoned=self._poisoned)
                yield from (Paragraph(closed(line.text)) for line in lines)
            case h.FacesChosen(_, seats, owners):
                yield Paragraph(closed(narration.faces_line(seats, owners, self.name).text))
            case Dropped(dice):
                yield from self._table()
                yield Paragraph(f"Unused: {listed(held_text(die, self.name) for die in dice)}.")

    def _begin(self, began: h.GameBegan) -> None:
        first = began.seats.index(began.first)
        self._seats = began.seats[first:] + began.seats[:first]
        if not began.redealt:
            self._opening = [Heading(f"Game {began.number}", 3)]
        lines = narration.lines([began], self.name, poisoned=self._poisoned)
        if about := [closed(line.text) for line in lines if line.kind is not LineKind.HEADING]:
            self._opening.append(Paragraph(joined(" ", about)))

    def _add(self, throw: h.Thrown, remark: str) -> list[str]:
        """Put a throw under its thrower, in a new row if the round has ended, and give the row."""
        column = self._seats.index(throw.thrower)
        if not self._rows or column <= self._last_column:
            self._rows.append([""] * (len(self._seats) + 2))
        self._last_column = column
        self._rows[-1][column] = faces_text(throw.faces) + (f" ({remark})" if remark else "")
        return self._rows[-1]

    def _note_unpaid(self) -> None:
        if self._unpaid:
            self._add(self._unpaid, "not paid")
            self._unpaid = None

    def _table(self) -> list[Block]:
        """All that has been held back."""
        blocks, self._opening = self._opening, []
        if self._rows:
            throwers = (f"{self.name(seat)} throws" for seat in self._seats)
            blocks.append(Grid((*throwers, "Their chips", Right("Pot")), self._rows))
            self._rows = []
        return blocks
