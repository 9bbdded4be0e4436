"""A Well match in the exported log: a table for each game, with a row for each throw."""

from collections.abc import Iterable, Iterator

from companion.engine.display.document import Block, Grid, Heading, Paragraph, Right
from companion.engine.display.log import LineKind, Names, faces_text, held_text
from companion.engine.display.story import Passage, Story, closed
from companion.engine.display.styled import aside, joined
from companion.engine.rules.happenings import Dropped
from companion.games.well import narration
from companion.games.well.rules import happenings as h
from companion.text import listed

# A longer game goes on in another table, so that little is held at once.
_MOST_ROWS = 500
_HEADERS = (Right("Throw"), "Player", "Dice", "Who pays (chips left)", Right("Pot"))


class WellStory(Story):
    def __init__(self, name: Names, *, poisoned: bool) -> None:
        super().__init__(name)
        self._poisoned = poisoned
        # What introduces the game, held until something happens in it.
        self._opening: list[Block] = []
        self._rows: list[list[str]] = []
        # Notes and rulings, held until the table is finished, and the throw that the last follows.
        self._footnotes: list[Block] = []
        self._throws = self._noted_at = 0

    def blocks(self, passages: Iterable[Passage]) -> Iterator[Block]:
        for passage in passages:
            yield from self._interrupt(passage.interruptions)
            for happening in passage.happenings:
                yield from self._tell(happening)
        if self._rows:
            yield from self._table()

    def _interrupt(self, blocks: list[Block]) -> list[Block]:
        """Those of the blocks that can be told now, which is none once a table has begun."""
        if blocks and not self._rows:
            return self._table() + blocks
        if blocks and self._noted_at != self._throws:
            self._footnotes.append(Paragraph(aside(f"After throw {self._throws}:")))
            self._noted_at = self._throws
        self._footnotes += blocks
        return []

    def _tell(self, happening: object) -> Iterator[Block]:
        match happening:
            case h.Thrown(thrower, faces):
                if len(self._rows) >= _MOST_ROWS:
                    yield from self._table()
                self._throws += 1
                row = [str(self._throws), self.name(thrower), faces_text(faces), "not paid", ""]
                self._rows.append(row)
            case h.Collected():
                self._pay(happening)
            case h.GameBegan():
                if self._rows:
                    yield from self._table()
                self._begin(happening)
            case h.GameWon() | h.Refunded():
                yield from self._table()
                lines = narration.lines([happening], self.name, poisoned=self._poisoned)
                yield from (Paragraph(closed(line.text)) for line in lines)
            case h.FacesChosen(_, seats, owners):
                faces_now = closed(narration.faces_line(seats, owners, self.name).text)
                yield from self._interrupt([Paragraph(faces_now)])
            case Dropped(dice):
                unused = listed(held_text(die, self.name) for die in dice)
                yield from self._interrupt([Paragraph(f"Unused: {unused}.")])

    def _begin(self, began: h.GameBegan) -> None:
        if not began.redealt:
            self._opening = [Heading(f"Game {began.number}", 3)]
            self._throws = self._noted_at = 0
        lines = narration.lines([began], self.name, poisoned=self._poisoned)
        if about := [closed(line.text) for line in lines if line.kind is not LineKind.HEADING]:
            self._opening.append(Paragraph(joined(" ", about)))

    def _pay(self, paid: h.Collected) -> None:
        row = self._rows[-1]
        if passes := ", ".join(f"{p.face} to {self.name(p.payer)}" for p in paid.passed_on):
            row[2] += f" ({passes})"
        payers = ", ".join(f"{self.name(p.payer)} {p.paid} ({p.left})" for p in paid.payments)
        row[3:] = payers or "nobody", str(paid.pot)

    def _table(self) -> list[Block]:
        """All that has been held back."""
        blocks = [*self._opening, *([Grid(_HEADERS, self._rows)] if self._rows else [])]
        blocks += self._footnotes
        self._opening, self._rows, self._footnotes = [], [], []
        return blocks
