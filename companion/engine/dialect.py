"""What a game adds to the table language, and the shortcuts that front ends offer for it."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from msgspec import Struct

from companion.engine.commands import Command, Correct
from companion.engine.corrections.rolls import (
    answers_and_turn,
    face_reader,
    fix_die,
    fix_labelled_die,
)
from companion.engine.display.board import NextStep, Offer
from companion.engine.input.command import Input
from companion.engine.parsing.words import Words
from companion.engine.phrasebook import Phrasebook
from companion.engine.replay.entry import CommandEntry, Syntax
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.views.asks import EarlyDie
from companion.errors import Refusal


class NamedCorrection(Struct, frozen=True):
    """A correction that names no entry, and so must still be found in the history."""

    find: Callable[[Projection], Correct]


class LateOffer(Struct, frozen=True):
    """An offer that a player has passed by in this turn, and could still take."""

    player: str
    id: str
    # As it is shown. Its own id is the same, unless a line would have to say whose it is.
    offer: Offer
    # The number of its turn, if that is over.
    turn: int | None = None


class Dialect:
    """The plain one, which a game of dice and offered words can use as it is."""

    # Its command words that are not entries.
    syntaxes: ClassVar[tuple[Syntax[NamedCorrection], ...]] = ()
    # For the help: lines that enter and mend its play, and what each means.
    entering: ClassVar[dict[str, str]] = {"442": "the dice, as they fell"}
    mending: ClassVar[dict[str, str]] = {"fix Ann 445": "Ann's last throw was really 4 4 5"}

    phrasebook: ClassVar[Phrasebook] = Phrasebook()

    def read(self, given: Input, now: Snapshot, history: Projection, remarks: list[str]) -> Command:
        """What a typed line of answers asks for, which may be a correction."""
        return given

    def fix(self, words: Words, player: str, history: Projection) -> Correct:
        """The correction that the rest of a `fix NAME` line asks for."""
        if words.peek() is None:
            raise Refusal("What to change is missing: fix NAME FACES")
        if correction := fix_labelled_die(words, player, history):
            return correction
        items, turn = answers_and_turn(words)
        return fix_die(history, player, 0, face_reader(items, history.last), turn)

    def fix_pick(self, words: Words, key: str, history: Projection) -> Correct:
        """For the rest of a line such as `fix defender NAME`. `key` is one of the spec's picks."""
        raise Refusal(f"That {key} is changed by its entry's number: fix N LINE")

    def drop(self, words: Words, player: str, history: Projection) -> Correct:
        """The correction that the rest of a `drop NAME` line asks for."""
        raise Refusal(f"{history.last.spec.title} has no abilities: drop N takes out an entry")

    def early_dice(self, now: Snapshot) -> list[EarlyDie]:
        """What others may roll while the question is asked, each player's main die first."""
        return []

    def late_offers(self, now: Snapshot) -> list[LateOffer]:
        return []

    def just_missed(self, history: Projection) -> list[LateOffer]:
        """What was passed by in the last turn, by a player whose own entry ended it."""
        return []

    def go_back(
        self, late: LateOffer, given: Sequence[int | str], history: Projection
    ) -> Correct | Snapshot:
        """The correction that takes a late offer or, if it needs more, the turn that asks."""
        raise Refusal("That is not on offer")

    def doubt_about(self, step: NextStep, face: int, now: Snapshot) -> str:
        """Why a `face` that is keyed for `step` may be meant for another roll, or nothing."""
        return ""

    def suggestion(self, latest_first: Iterable[Snapshot], now: Snapshot) -> CommandEntry | None:
        """An entry that would save the table work from now on."""
        return None


_PLAIN = Dialect()


def dialect_of(snapshot: Snapshot) -> Dialect:
    """That of the latest match."""
    return (snapshot.info and snapshot.info.spec.dialect) or _PLAIN
