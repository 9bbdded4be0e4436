"""Gathers resumed moves back into the entries that they were in."""

from typing import Any

from companion.engine.corrections.refit import remake
from companion.engine.corrections.rewrite import Rewrite
from companion.engine.entries.answers import Answers
from companion.engine.input.command import Input
from companion.engine.replay.entry import Entry
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.happenings import Dropped
from companion.engine.rules.match import Match
from companion.engine.rules.moves import Move
from companion.engine.rules.recorder import MoveRecorder


class EntryWriter:
    """Plays resumed moves on a match of its own, and adds each finished entry to the rewrite."""

    def __init__(self, rewrite: Rewrite) -> None:
        self._rewrite = rewrite
        self._ahead: MoveRecorder | None = None
        # The old entry that the moves in hand come from, and how many of them are its own. Any
        # after those were filled in, and will join the next entry.
        self._source, self._own = 0, 0
        self._dropped: list[HeldDie] = []

    @property
    def _recorder(self) -> MoveRecorder:
        if self._ahead is None:
            assert self._rewrite.now.checkpoint
            self._ahead = MoveRecorder(Match(self._rewrite.now.checkpoint))
        return self._ahead

    @property
    def match(self) -> Match[Any]:
        return self._recorder.match

    @property
    def serial(self) -> int:
        return self.match.checkpoint.serial

    @property
    def side(self) -> str:
        """Whose turn it is."""
        side: str = self.match.game.side_in_turn()
        return side

    def remake(self, number: int, move: Move, *, personal: bool) -> bool:
        """Make a move of the old entry `number`. Returns whether that could be done.

        If a later entry's moves have been made already, this one joins that entry.
        """
        if number > self._source:
            self._write(self._own)
            self._source = number
        return self._own_if(remake(move, self._recorder, personal=personal))

    def take(self) -> bool:
        """Let the hand answer the question, if it can."""
        return self._own_if(self._recorder.use_waiting() or self._recorder.take())

    def settle_hand(self) -> None:
        """Play the hand as far as it goes, and write what is left to write."""
        while self._own_if(self._recorder.step()):
            pass
        self.flush()

    def _own_if(self, moved: bool) -> bool:
        """If a move was made, count all so far as the source entry's own. Returns `moved`."""
        if moved:
            self._own = len(self._recorder.moves)
        return moved

    def fill_in(self, word: str) -> str:
        """Give an answer that nobody typed, and return it in words."""
        question, now = self.match.question, self._rewrite.now
        assert question
        self._recorder.give(word)
        said = now.roster.name(word) if question.picks else word
        return f"{now.roster.name(question.player)}: {said}"

    def give(self, answers: Entry | Input) -> Entry:
        """Add a resume's own answers as an entry, and return them as they were read."""
        self._write(self._own)
        filled, start = tuple(self._recorder.moves), self._rewrite.now
        given = (start.after(Answers(answers=filled)) if filled else start).after(answers).entry
        assert isinstance(given, Answers)
        self._ahead = None
        self._rewrite.insert(given.model_copy(update={"answers": filled + given.answers}))
        self._note_dropped()
        return given

    def insert(self, entry: Entry) -> None:
        self.flush()
        self._rewrite.insert(entry)
        self._note_dropped()

    def carry(self, number: int) -> None:
        """Bring back an old entry that is not answers."""
        self.flush()
        self._rewrite.carry(number)
        self._note_dropped()

    def flush(self) -> None:
        """Write every move made so far."""
        if self._ahead:
            self._write(len(self._ahead.moves))
            self._ahead = None

    def dropped(self) -> list[HeldDie]:
        """The held dice that have been dropped since this was last asked."""
        dropped, self._dropped = self._dropped, []
        return dropped

    def _write(self, count: int) -> None:
        """Add the first `count` moves to the rewrite, as their old entry if they have one."""
        if not count:
            return
        rewrite, moves = self._rewrite, tuple(self._recorder.moves[:count])
        if self._own and self._source >= rewrite.cursor:
            old = rewrite.old.entries[self._source - 1]
            same = isinstance(old, Answers) and old.answers == moves
            rewrite.place(self._source, old if same else old.model_copy(update={"answers": moves}))
        else:
            rewrite.insert(Answers(answers=moves))
        del self._recorder.moves[:count]
        self._own = 0
        self._note_dropped()

    def _note_dropped(self) -> None:
        for happening in self._rewrite.now.happenings:
            if isinstance(happening, Dropped):
                self._dropped += happening.dice
