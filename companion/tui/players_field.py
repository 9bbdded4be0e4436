"""The set-up form's field of players. Its text is the line-up: names, with `vs` between teams."""

import re
from collections.abc import Sequence

from companion.engine.parsing.line_up import read_players
from companion.engine.parsing.quoting import quoted
from companion.engine.rules.roster import Roster
from companion.engine.rules.sides import Teams
from companion.errors import Refusal
from companion.tui.input.entry_line import SafeInput


class PlayersField(SafeInput):
    def __init__(self, teams: Teams, roster: Roster) -> None:
        super().__init__(
            placeholder="Ann, Bob, Cat (in seat order)",
            id="players",
            compact=True,
            classes="wide",
            select_on_focus=False,
        )
        # The form keeps these up to date, as its game and its session change.
        self.teams, self.roster = teams, roster

    def _read(self, text: str) -> list[list[str]]:
        try:
            return read_players(text, self.teams, self.roster)
        except Refusal:
            return []

    def sides(self) -> list[list[str]]:
        return self._read(self.value)

    def seated(self) -> list[str]:
        return [name for side in self.sides() for name in side]

    def name_at_cursor(self) -> str:
        before = [name for side in self._read(self.value[: self.cursor_position]) for name in side]
        return next(iter(self.seated()[max(0, len(before) - 1) :]), "")

    def proposed(self, names: Sequence[str]) -> list[list[str]]:
        """The sides that those people make if nothing is said about teams."""
        return self._read(_text([names]))

    def set_sides(self, sides: Sequence[Sequence[str]]) -> None:
        """Write those sides, and leave the field ready for one more name."""
        kept = [list(side) for side in sides if side]
        names = [name for side in kept for name in side]
        needs_vs = self.teams != "never" and len(kept) > 1 and kept != self.proposed(names)
        self.value = _text(kept if needs_vs else [names])
        self.cursor_position = len(self.value)

    def seat(self, names: Sequence[str], *, closed: Sequence[str] = ()) -> None:
        """Have just those people play.

        Teams that were arranged stand, and a newcomer joins the smallest that has nobody `closed`.
        """
        sides = self.sides()
        if sides == self.proposed(self.seated()):
            self.set_sides(self.proposed(names))
            return
        seated = self.seated()
        sides = [[name for name in side if name in names] for side in sides]
        for name in names:
            if name not in seated:
                open_sides = [side for side in sides if set(closed).isdisjoint(side)]
                min(open_sides or sides, key=len).append(name)
        self.set_sides(sides)

    def rename(self, old: str, new: str) -> None:
        self.set_sides([[new if name == old else name for name in side] for side in self.sides()])

    def move(self, name: str) -> None:
        """Put someone in the next team, with the cursor after them to move them again."""
        sides = self.sides()
        place = next((at for at, side in enumerate(sides) if name in side), None)
        if place is None or (len(sides[place]) == 1 and len(sides) < 3):
            return
        sides[place].remove(name)
        sides[(place + 1) % len(sides)].append(name)
        self.set_sides(sides)
        found = re.search(rf"(^|, | vs ){re.escape(quoted(name))}(?=,| vs )", self.value)
        self.cursor_position = found.end() if found else 0


def _text(sides: Sequence[Sequence[str]]) -> str:
    text = " vs ".join(", ".join(map(quoted, side)) for side in sides)
    return f"{text}, " if text else ""
