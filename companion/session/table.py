"""The table as it stands, or stood after any entry."""

from collections.abc import Iterator, Sequence
from datetime import date

from companion.engine.display.board import Board, Odds
from companion.engine.display.direction import isolate_name
from companion.engine.display.log import LogLine
from companion.engine.entries.answers import Answers
from companion.engine.entries.remarks import Night
from companion.engine.input.command import Input
from companion.engine.replay.entry import CommandEntry
from companion.engine.replay.projection import check_entry_number
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.simulation import Simulation
from companion.engine.views.log_lines import lines_of
from companion.engine.views.table import board_of
from companion.session.storage.file import SessionFile
from companion.text import person_keys

# How many entries are searched for the last roll.
_LOOK_BACK = 20


class Table:
    """Where a query takes `at`, it is about the moment just after that entry, and by default now.

    Players are called by their present names.
    """

    def __init__(self, file: SessionFile) -> None:
        self._file = file

    @property
    def entries(self) -> int:
        return len(self._file.history.projection)

    @property
    def given_title(self) -> str:
        """What `title` has called the night, or nothing."""
        return self.snapshot().extra(Night).title

    @property
    def given_day(self) -> date | None:
        """The day that `date` has given the night, if it has."""
        return self.snapshot().extra(Night).day

    def snapshot(self, at: int | None = None) -> Snapshot:
        """For forms and reports, which build commands on it or gather from it."""
        if at is None:
            return self._file.history.projection.last
        check_entry_number(at, self.entries, first=0)
        return self._file.history.projection.at(at)

    def snapshots(self, first: int = 1, last: int | None = None) -> Iterator[Snapshot]:
        """The snapshot after each of a run of entries, by default all of them."""
        return self._file.history.projection.between(first, self.entries if last is None else last)

    def name_of(self, id: str) -> str:
        return self.snapshot().roster.name(id)

    def shown_name(self, id: str) -> str:
        """A name as it is set among other words and figures."""
        return isolate_name(self.name_of(id))

    def players(self) -> dict[str, str]:
        """Every name by id, in order of arrival."""
        return self.snapshot().roster.names()

    def person_keys(self) -> dict[str, str]:
        """By every id that a player has had here: what identifies that person in all sessions."""
        roster, keys = self.snapshot().roster, person_keys(self.players())
        return {id: keys[roster.person(id)] for id in roster.players}

    def match_number(self, at: int | None = None) -> int:
        return self.snapshot(at).number

    def board(self, at: int | None = None) -> Board:
        return board_of(self.snapshot(at), self.name_of)

    def odds(self) -> Odds:
        now = self.snapshot()
        return now.info.spec.odds(now.match) if now.info and now.match else Odds({})

    def simulation(self) -> Simulation | None:
        """How to forecast the latest match, if it can be."""
        now = self.snapshot()
        return now.info.spec.simulation(now) if now.info else None

    def log(self, number: int) -> list[LogLine]:
        """The log's lines for an entry."""
        return lines_of(self.snapshot(number), self.shown_name)

    def log_if(self, answers: Input, at: int) -> list[LogLine]:
        """The lines that the log would get if `answers` were given just after entry `at`."""
        return lines_of(self.snapshot(at).after(answers), self.name_of)

    def spell(self, entry: CommandEntry) -> str:
        """The line that would give `entry` now."""
        return entry.spell(self.snapshot())

    def has_dice(self) -> bool:
        """False if the latest match is of a game that has none."""
        return not self.snapshot().info or self.snapshot().spec.has_dice

    def scores_early_end(self) -> bool:
        """Whether `end` would score the part of the latest match that has been played."""
        info = self.snapshot().info
        return bool(info and info.spec.scores_early_end)

    def last_answers(self) -> Sequence[StoredAnswer]:
        """The answers that the last entry gave. Empty if it is another kind of entry."""
        entry = self.snapshot().entry
        return entry.given if isinstance(entry, Answers) else ()

    def last_roll(self, at: int | None = None) -> tuple[str, list[tuple[int, int]]]:
        """Who rolled last in the match, and the sides and face of each of their dice."""
        at = self.entries if at is None else at
        for entry in self._file.history.projection.entries[max(0, at - _LOOK_BACK) : at][::-1]:
            if entry.type == "new":
                break
            if isinstance(entry, Answers) and (rolls := [a for a in entry.given if a.faces]):
                own = [answer for answer in rolls if answer.player == rolls[-1].player]
                # Of several whole throws by one player, only the last lies on the table.
                own = own[-1:] if len(own[-1].faces) > 1 and not own[-1].ability else own
                dice = [(answer.dice[0], face) for answer in own for face in answer.faces]
                return self.name_of(rolls[-1].player), dice
        return "", []

    def carried_over(self) -> list[CommandEntry]:
        """The homebrew, characters and routines, as entries for an empty session, in order."""
        now = self.snapshot()
        casts = (spec.characters for spec in now.catalog.families() if spec.characters)
        return [entry for cast in casts for entry in cast.carried_over(now)]
