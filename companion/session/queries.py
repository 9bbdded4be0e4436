"""Everything that a front end or a report may ask of a session."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from companion.engine import views
from companion.engine.answers import Answers
from companion.engine.board import Board, Odds, Offer
from companion.engine.document import Block
from companion.engine.entry import CommandEntry, Entry, Usage
from companion.engine.log import Line
from companion.engine.projection import check_entry_number
from companion.engine.results import Results
from companion.engine.simulation import Simulation
from companion.engine.snapshot import MatchInfo, Snapshot
from companion.engine.title import Night
from companion.language.shortest_keys import Keys, shortest_keys
from companion.language.spelling import spell
from companion.language.syntax import usages
from companion.session.history import SessionHistory
from companion.session.position import Position
from companion.session.replies import step_name, with_former_names
from companion.text import clip, count
from events.corrections import Correction, Quotation
from events.timeline import Slot

# How many entries are searched for the last roll, and for habits and earlier picks.
_LOOK_BACK, _LONG_LOOK_BACK = 20, 400


class Missing(Struct, frozen=True):
    """A question that a resume has stopped at: after entry `at`, with entries `waiting` behind."""

    at: int
    match: int
    waiting: int


class SessionQueries:
    """Where a query takes `at`, it is about the moment just after that entry, and by default now.

    Players are called by their present names everywhere but in `state`.
    """

    def __init__(self, history: SessionHistory) -> None:
        self.history = history
        # The results last asked for, and the entry that they go up to.
        self._results: tuple[Results, int] | None = None

    @property
    def id(self) -> str:
        """What identifies the session, in its copies and exports too."""
        return self.history.session_id

    @property
    def entries(self) -> int:
        return len(self.history.projection)

    @property
    def given_title(self) -> str:
        """What `title` has called the night, or nothing."""
        return self.snapshot().extra(Night).title

    def position(self) -> Position:
        return self.history.position()

    def snapshot(self, at: int | None = None) -> Snapshot:
        """For forms and reports, which build commands on it or gather from it."""
        if at is None:
            return self.history.projection.last
        check_entry_number(at, self.entries, first=0)
        return self.history.projection.at(at)

    def snapshots(self, first: int = 1, last: int | None = None) -> Iterator[Snapshot]:
        """The snapshot after each of a run of entries, by default all of them."""
        return self.history.projection.between(first, self.entries if last is None else last)

    def name_of(self, id: str) -> str:
        return self.snapshot().roster.name(id)

    def players(self) -> dict[str, str]:
        """Every name by id, in order of arrival."""
        return self.snapshot().roster.names()

    def current_id(self, id: str) -> str:
        """A player's id now, although a correction to their name, or its undo, has changed it."""
        known, timeline = self.snapshot().roster.players, self.history.timeline
        if id in known:
            return id
        for steps, forward in ((timeline.done, True), (timeline.undone, False)):
            for step in steps:
                if isinstance(step.event, Correction):
                    pairs = step.event.replaced
                    id = dict(pairs if forward else [(b, a) for a, b in pairs]).get(id, id)
        return id

    def former_ids(self) -> dict[str, str]:
        """Each id that a correction, or its undo, has taken from a player, and their id now."""
        timeline = self.history.timeline
        events = (step.event for step in (*timeline.done, *timeline.undone))
        pairs = [pair for e in events if isinstance(e, Correction) for pair in e.replaced]
        now = {id: self.current_id(id) for pair in pairs for id in pair}
        return {id: current for id, current in now.items() if id != current}

    def is_from_phone(self, number: int) -> bool:
        """Whether a player made that entry from their own device."""
        entry = self.history.timeline.history[number - 1].entry
        return isinstance(entry, Answers) and entry.by is not None

    def only_phones_since(self, earlier: Position) -> bool:
        """Whether there have been steps since then, and all of them came from players' devices."""
        return self.history.last_by_gm <= earlier.step < self.history.seq

    def stood_at(self, number: int, earlier: Position) -> bool:
        """Whether there is an entry of that number, and it had been made by then."""
        slots = self.history.timeline.history
        return 0 < number <= len(slots) and slots[number - 1].seq <= earlier.step

    def match_number(self, at: int | None = None) -> int:
        return self.snapshot(at).number

    def state(self, at: int | None = None) -> dict[str, Any]:
        """The JSON state."""
        state = views.state_of(self.snapshot(at), self.entries if at is None else at)
        correction = self.history.timeline.last_correction if at is None else None
        if correction:
            state.pop("unused", None)
            if correction.left_out:
                state["unused"] = [quotation.text for quotation in correction.left_out]
            if waiting := self.history.waiting():
                state["set_aside"] = waiting
            if missing := self.missing():
                state["missing"] = views.prompt_of(self.snapshot(missing.at))
        return state

    def missing(self) -> Missing | None:
        """Where the last step's resume has stopped for an answer, if it has."""
        correction = self.history.timeline.last_correction
        if correction is None or not 0 < correction.missing <= self.entries:
            return None
        at = correction.missing
        return Missing(at=at, match=self.match_number(at), waiting=len(self.history.waiting()))

    def board(self, at: int | None = None) -> Board:
        return views.board_of(self.snapshot(at), self.name_of)

    def shortest_keys(self, offers: Sequence[Offer], at: int | None = None) -> Mapping[str, Keys]:
        """The least that picks each of a board's offers, by id."""
        return shortest_keys(offers, self.snapshot(at))

    def odds(self) -> Odds:
        now = self.snapshot()
        return now.info.spec.odds(now.match) if now.info and now.match else Odds({})

    def simulation(self) -> Simulation | None:
        """How to forecast the latest match, if it can be."""
        now = self.snapshot()
        return now.info.spec.simulation(now) if now.info else None

    def log(self, number: int) -> list[Line]:
        """The log's lines for an entry."""
        return views.lines_of(self.snapshot(number), self.name_of)

    def spelled(self, number: int) -> str:
        """The line that would make an entry, with the names of its time."""
        return spell(self.history.projection.entries[number - 1], self.snapshot(number - 1))

    def time_of(self, number: int) -> datetime:
        """When an entry was made."""
        return datetime.fromisoformat(self.history.timeline.history[number - 1].at)

    def last_roll(self, at: int | None = None) -> tuple[str, list[tuple[int, int]]]:
        """Who rolled last in the match, and the sides and face of each of their dice."""
        at = self.entries if at is None else at
        for entry in self.history.projection.entries[max(0, at - _LOOK_BACK) : at][::-1]:
            if entry.type == "new":
                break
            if isinstance(entry, Answers) and (rolls := [a for a in entry.given if a.faces]):
                own = [answer for answer in rolls if answer.player == rolls[-1].player]
                # Of several whole throws by one player, only the last lies on the table.
                own = own[-1:] if len(own[-1].faces) > 1 and not own[-1].ability else own
                dice = [(answer.dice[0], face) for answer in own for face in answer.faces]
                return self.name_of(rolls[-1].player), dice
        return "", []

    def _recent(self) -> range:
        """The numbers of the latest match's last entries, latest first."""
        start = self.history.projection.start_of_match(self.entries)
        return range(self.entries, max(start, self.entries - _LONG_LOOK_BACK), -1)

    def last_pick(self) -> str:
        """At a question that picks a player or a team: last time's pick, if it is on offer."""
        now = self.snapshot()
        question = now.match.question if now.match else None
        if question is None or not question.picks:
            return ""
        for number in self._recent():
            entry = self.history.projection.entries[number - 1]
            for answer in reversed(entry.given if isinstance(entry, Answers) else []):
                if answer.is_for(question):
                    return answer.word if answer.word in question.picks else ""
        return ""

    def suggestion(self) -> CommandEntry | None:
        """An entry that would save the table work now, such as a routine that is being kept."""
        now = self.snapshot()
        recent = map(self.history.projection.at, self._recent())
        return now.info.spec.suggestion(recent, now) if now.info else None

    def carried_over(self) -> list[CommandEntry]:
        """The homebrew, characters and routines, as entries for an empty session, in order."""
        now = self.snapshot()
        return [entry for spec in now.catalog.families() for entry in spec.carried_over(now)]

    def results(self, at: int | None = None) -> Results | None:
        """The latest match's results so far. Read them at once: the next call may add to them."""
        at = self.entries if at is None else at
        info = self.snapshot(at).info
        if info is None:
            return None
        results, done = self._results or (None, 0)
        if not (results and results.info is info and done <= at and self._still_has(results, done)):
            results, done = info.spec.results(info), self.history.projection.start_of_match(at) - 1
        for snapshot in self.snapshots(done + 1, at):
            results.add(snapshot)
        self._results = results, at
        return results

    def _still_has(self, results: Results, number: int) -> bool:
        return self.snapshot(number) is results.last

    def match_starts(self) -> list[int]:
        """The number of each entry that begins a match."""
        return self.history.projection.match_starts()

    def matches(self) -> Iterator[tuple[range, Results]]:
        """Each match in turn: the numbers of its entries, and its results."""
        projection = self.history.projection
        starts = projection.match_starts()
        for first, stop in zip(starts, [*starts[1:], self.entries + 1], strict=False):
            info = projection.at(first).info
            assert info
            results = info.spec.results(info)
            for snapshot in projection.between(first, stop - 1):
                results.add(snapshot)
            yield range(first, stop), results

    def match_ids(self) -> list[str]:
        """What identifies each match, in the session's copies too. Corrections leave it alone."""
        slots = self.history.timeline.history
        starts = [slots[number - 1].seq for number in self.history.projection.match_starts()]
        digests = {record.seq: record.digest for record in self.history.records}
        return [digests[seq] for seq in starts]

    def set_ups(self) -> list[MatchInfo]:
        """What was settled as each match began."""
        projection = self.history.projection
        return [info for start in projection.match_starts() if (info := projection.at(start).info)]

    def _set_aside(
        self, correction: Correction[Entry], start: int, slots: Sequence[Slot[Entry]]
    ) -> list[Quotation]:
        if not (correction.waiting or correction.set_aside):
            return []
        removed = dict(enumerate(slots, start + 1))
        known = with_former_names(self.snapshot(), self.history.timeline.done)
        return [
            Quotation(number=number, text=removed[number].entry.spell(known))
            for number in correction.waiting_numbers(start + len(removed))
            if number in removed
        ]

    def just_corrected(self) -> bool:
        """Whether the last step that stands is a correction."""
        return self.history.timeline.last_correction is not None

    def waiting(self) -> list[Quotation]:
        """The entries that a resume could still bring back."""
        timeline = self.history.timeline
        if timeline.last_correction is None:
            return []
        step = timeline.done[-1]
        return self._set_aside(timeline.last_correction, step.start, step.removed)

    def next_undo(self) -> str:
        """What undo would take back, in a few words, or nothing."""
        done = self.history.timeline.done
        return step_name(done[-1], self.snapshot()) if done else ""

    def next_redo(self) -> str:
        undone = self.history.timeline.undone
        return step_name(undone[-1], self.snapshot()) if undone else ""

    def reminder(self) -> str:
        """What someone who comes back to the session wants to know first."""
        steps = self.history.timeline.done[-3:]
        if not steps:
            return ""
        # What came before a correction may be just what it took back.
        corrections = [place for place, s in enumerate(steps) if isinstance(s.event, Correction)]
        steps = steps[max(corrections, default=0) :]
        when = datetime.fromisoformat(steps[-1].at).astimezone()
        known = with_former_names(self.snapshot(), steps)
        last = ", then ".join(clip(step_name(step, known), 24) for step in steps)
        entries = count(self.entries, "entry", "entries")
        return f"Resumed after {entries}, from {when.day} {when:%b %H:%M}. Last: {last}"

    def help(self, word: str = "", more: Mapping[str, Usage] | None = None) -> list[Block]:
        """The help on a word. `more` holds the words that a front end adds to the language."""
        from companion.language.help import explain

        return explain(word, self.snapshot(), more)

    def usages(self) -> dict[str, Usage]:
        """Every command of the language, by its word."""
        return usages(self.snapshot())

    def could_pick(self, name: str, at: int | None = None) -> bool:
        """Whether `name` is a player's, and the question is one that a name can answer."""
        now = self.snapshot(at)
        if not (now.roster.lookup(name) and now.info and now.match and now.match.question):
            return False
        spec = now.info.spec
        return now.match.question.key in spec.picks or bool(
            spec.labels(now.match, now.roster).names
        )

    def completions(self, line: str, more: Iterable[str] = (), at: int | None = None) -> list[str]:
        """Each line that `line` could be completed to."""
        from companion.language.completion import complete

        return complete(line, self.snapshot(at), self.history.projection, more)
