"""The entry that answers the game's questions, and holds dice for later ones."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from companion.engine.display.log import (
    ROLLED_EARLY,
    LineKind,
    LogLine,
    Names,
    faces_text,
    held_text,
)
from companion.engine.parsing.quoting import quoted
from companion.engine.replay.entry import Entry, Scope
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.moves import Move, StoredAnswer, make_move
from companion.engine.rules.question import PASS
from companion.engine.rules.sides import members_of
from companion.text import listed
from events.envelope import FromDevice


class Answers(Entry):
    type: Literal["answers"] = "answers"
    answers: Annotated[tuple[Move, ...], Field(min_length=1)]
    by: FromDevice = None

    scope: ClassVar[Scope] = Scope.QUESTION

    @property
    def given(self) -> list[StoredAnswer]:
        """Its answers alone. A held die is among them only in the entry that uses it."""
        return [move for move in self.answers if isinstance(move, StoredAnswer)]

    @property
    def is_play(self) -> bool:
        """Whether it gives a roll or a score."""
        return any(answer.faces or answer.figure is not None for answer in self.given)

    @property
    def uses_hand(self) -> bool:
        return any(isinstance(move, HeldDie) or move.via for move in self.answers)

    def apply(self, projector: Projector) -> None:
        match = projector.running()
        personal, made, reassigned = projector.spec.personal_answers, [], False
        for move in self.answers:
            projector.turn = match.game.turn
            made.append(make_move(match, move, personal=personal))
            reassigned |= made[-1] is not move
        # Answers follow the turn, so a change of thrower need not store them again.
        if reassigned:
            projector.entry = self.model_copy(update={"answers": tuple(made)})

    def plays_like(self, other: Entry, *, personal: bool) -> bool:
        """Whether the two replay alike. Unless answers are `personal`, players do not count."""
        if self is other or personal or not isinstance(other, Answers):
            return self is other or self == other
        return _without_players(self.answers) == _without_players(other.answers)

    def spell(self, before: Snapshot) -> str:
        return self.spell_with(before, {})

    def spell_with(self, before: Snapshot, passed_over: dict[int, int]) -> str:
        """The line, with dashes: `passed_over` gives how many go before the move at each place."""
        words, speaker = [], ""
        for place, move in enumerate(self.answers):
            if isinstance(move, HeldDie):
                owner, said = move.player, spell_held(self.answers, place)
            elif move.via in ("hand", "routine", "called"):
                continue
            elif move.figure is not None:
                owner, said = "", spell_answer(move, before)
            else:
                owner = members_of(move.player)[0] if speaker else ""
                said = PASS if move.via == "pass" else spell_answer(move, before)
            if owner and owner != speaker:
                speaker = owner
                words.append(f"{quoted(before.roster.name(owner))}:")
            words += [*["-"] * passed_over.get(place, 0), said]
        return " ".join(words) or " ".join(spell_answer(answer, before) for answer in self.given)

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        own = [move for move in self.answers if isinstance(move, HeldDie)]
        if own and after.match and (held := [die for die in after.match.hand if die in own]):
            texts = (held_text(die, name, after.offer_name(die.ability)) for die in held)
            return [*told, LogLine(f"{ROLLED_EARLY}: {listed(texts)}", LineKind.PENDING)]
        return told


def spell_answer(answer: StoredAnswer, snapshot: Snapshot) -> str:
    """The faces or the word, as typed. A pick is spelt as that player's name."""
    if answer.figure is not None:
        return f"{quoted(snapshot.roster.name(members_of(answer.player)[0]))}: {answer.figure}"
    if answer.key in snapshot.catalog.picks:
        return quoted(snapshot.roster.name(answer.word))
    return faces_text(answer.faces) or answer.word


def spell_held(moves: Sequence[Move], place: int) -> str:
    """The held die at `place`, as typed. Dice that wait follow their ability's name."""
    die, before = moves[place], moves[place - 1] if place else None
    assert isinstance(die, HeldDie)
    if not die.ability:
        return f"d{die.die} {die.face}"
    same = isinstance(before, HeldDie) and (before.player, before.ability) == (
        die.player,
        die.ability,
    )
    return str(die.face) if same else f"{die.ability} {die.face}"


def _without_players(moves: tuple[Move, ...]) -> list[object]:
    return [
        (move.key, move.dice, move.reply, move.via) if isinstance(move, StoredAnswer) else move
        for move in moves
    ]
