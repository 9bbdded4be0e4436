"""Works out a correction: changes one entry, and fits what followed to the new course of play."""

from collections.abc import Sequence
from typing import Literal

from companion.entries import (
    Answer,
    Answers,
    Character,
    Correction,
    Entry,
    Join,
    New,
    Note,
    Rename,
    Respec,
    Slot,
)
from companion.errors import Refusal
from companion.language import line_up
from companion.language.reader import Amend, read_entry
from companion.projection.play import Frame, Play
from companion.rules.match import PASS, Mark, Match, Question
from companion.rules.well.game import Well
from companion.story.phrase import phrase
from companion.table.plan import Plan
from companion.text import clip
from events.timeline import Edit, SetAside


def check_number(number: int, entries: int, first: int = 1) -> None:
    if not first <= number <= entries:
        there = f"choose {first} to {entries}" if entries else "nothing has been entered"
        raise Refusal(f"There is no entry {number}: {there}")


def plan(amend: Amend, history: Sequence[Slot], frames: Sequence[Frame]) -> Plan:
    check_number(amend.number, len(history))
    return _Mending(amend, history, frames).plan()


class _Mending:
    def __init__(self, amend: Amend, history: Sequence[Slot], frames: Sequence[Frame]) -> None:
        self.amend, self.history, self.old = amend, history, frames
        self.frame = frames[amend.number - 1]
        self.play = Play(self.frame)
        # Which of the old matches is being played, or None once play has left its course.
        self.following: int | None = self.frame.number
        self.frames: list[Frame] = []
        self.edits: list[Edit[Entry]] = []
        self.set_aside: list[SetAside] = []

    def plan(self) -> Plan:
        action, number, line = self.amend
        was, now = "" if action == "insert" else self._text(number), ""
        if action == "drop":
            self._edit("remove", number)
        else:
            entry = read_entry(line, self.frame)
            now = phrase(entry, self.frame.roster)
            self._apply(entry)
            self._edit("insert" if action == "insert" else "replace", number, entry)
            if isinstance(entry, New):
                same = action == "fix" and isinstance(self.history[number - 1].entry, New)
                self.following = self.old[number].number if same else None
        stop = number + (action != "insert")
        while stop < len(self.old):
            settled = self._carry(stop)
            stop += 1
            if settled:
                break
        event = Correction(
            action=action,
            number=number,
            was=was,
            now=now,
            set_aside=tuple(self.set_aside),
            edits=tuple(self.edits),
        )
        return Plan.over(self.old, event, number, stop, self.frames)

    def _text(self, number: int) -> str:
        return phrase(self.history[number - 1].entry, self.old[number - 1].roster)

    def _edit(
        self,
        action: Literal["insert", "replace", "restate", "remove"],
        number: int,
        entry: Entry | None = None,
    ) -> None:
        receipt = "" if action == "remove" else self.frame.receipt
        self.edits.append(_Edit(action=action, number=number, entry=entry, receipt=receipt))

    def _apply(self, entry: Entry) -> None:
        try:
            self.frame = self.play.apply(entry)
        except Refusal:
            self.play = Play(self.frame)
            raise
        self.frames.append(self.frame)

    def _carry(self, number: int) -> bool:
        """Bring an old entry across. Says whether everything after it must be as it was."""
        old, before, after = self.history[number - 1], self.old[number - 1], self.old[number]
        of_session = isinstance(old.entry, Note | Character | New | Rename) or (
            isinstance(old.entry, Respec) and not before.running
        )
        try:
            if not of_session and self.following != after.number:
                raise Refusal("Its match has taken another course")
            entry = self._replay(old.entry, after)
        except Refusal as refusal:
            if isinstance(old.entry, Character | New):
                what = f"entry {number} ({clip(self._text(number), 60)})"
                raise Refusal(f"That would make {what} invalid: {refusal}") from None
            if not of_session:
                self.following = None
            self.set_aside.append(SetAside(number=number, text=self._text(number)))
            entry = None
        if entry is None:
            self._edit("remove", number)
        elif entry is not old.entry and entry != old.entry:
            self._edit("replace", number, entry)
        elif self.frame.receipt != old.receipt:
            self._edit("restate", number)
        if not isinstance(entry, New):
            return False
        self.following = after.number
        return self.frame.leads_on_like(after)

    def _replay(self, entry: Entry, was: Frame) -> Entry | None:
        """Apply `entry` as it now reads. None if it held only passes that are no longer asked."""
        if not isinstance(entry, Answers):
            entry = _restated(entry, was, self.frame)
            self._apply(entry)
            return entry
        try:
            self._apply(entry)
        except Refusal:
            if self.frame.mark is None:
                raise
            answers = _refit(entry.answers, self.frame.mark)
            if not answers:
                return None
            entry = Answers(answers=answers)
            self._apply(entry)
        return entry


_Edit = Edit[Entry]


def _restated(entry: Entry, was: Frame, now: Frame) -> Entry:
    """`entry`, which first led to the frame `was`, for the same people at the table `now`."""

    def called(name: str) -> str:
        return now.roster.names.get(was.roster.id_of(name), name)

    match entry:
        case Character(name=name) | Join(name=name):
            return entry.model_copy(update={"name": called(name)})
        case Rename(who=who):
            return entry.model_copy(update={"was": now.roster.name(who)})
        case New(rematch=True):
            game, sides, kept = line_up.again(now)
            typed = line_up.options_of(entry, entry.typed)
            return line_up.entry_for(game, sides, typed, now.roster, kept)
        case New():
            sides = tuple(tuple(map(called, side)) for side in entry.sides)
            typed = line_up.options_of(entry, entry.typed)
            return line_up.entry_for(entry.game, sides, typed, now.roster)
    return entry


def _refit(answers: Sequence[Answer], mark: Mark) -> tuple[Answer, ...]:
    fitted: list[Answer] = []
    for answer in answers:
        match, found = Match(mark), []
        while (
            (asked := match.question) and not _same(asked, answer, match) and PASS in asked.offers
        ):
            found.append(Answer.to(asked, PASS))
            match.reply(PASS)
        if asked and _same(asked, answer, match) and asked.accepts(answer.reply):
            match.reply(answer.reply)
            fitted += [*found, Answer.to(asked, answer.reply)]
            mark = match.mark
        elif answer.word != PASS:
            raise Refusal("The answer no longer fits")
    return tuple(fitted)


def _same(question: Question, answer: Answer, match: Match) -> bool:
    if (question.key, question.dice) != (answer.key, answer.dice):
        return False
    # In the Well the dice were thrown, whoever's turn it turns out to have been.
    same_user = (question.player, question.ability) == (answer.player, answer.ability)
    return same_user or isinstance(match.game, Well)
