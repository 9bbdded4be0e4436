"""The rest of a match as it was played before a correction, sorted into its turns."""

from collections import defaultdict

from msgspec import Struct

from companion.engine.corrections.rewrite import Rewrite
from companion.engine.corrections.trace import PlayedMove
from companion.engine.entries.answers import Answers
from companion.engine.rules.game import Illegal
from companion.engine.rules.hand import HeldDie, places_reserved
from companion.engine.rules.match import Match
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.recorder import MoveRecorder


class OldItem(Struct, frozen=True):
    """One move of the old entry `number` or, with none, that whole entry, such as a ruling."""

    number: int
    played: PlayedMove | None = None
    # False for a note and the like, which keeps its place but holds nothing up.
    of_match: bool = True

    @property
    def answer(self) -> StoredAnswer | None:
        move = self.played.move if self.played else None
        return move if isinstance(move, StoredAnswer) else None


OldTurn = list[OldItem]


def moves_of(turn: OldTurn) -> list[PlayedMove]:
    return [item.played for item in turn if item.played]


def old_turns(rewrite: Rewrite, numbers: range) -> dict[int, OldTurn]:
    """Those old entries, which are all of one match, by the serial number of their turn."""
    turns: defaultdict[int, OldTurn] = defaultdict(list)
    match = None
    for number in numbers:
        entry, before = rewrite.old.entries[number - 1], rewrite.old.at(number - 1)
        if isinstance(entry, Answers):
            match = match or Match(before.latest.checkpoint)
            turns.setdefault(before.turn_serial, [])  # A patch may have left it no move.
            for played in rewrite.played_moves(number, match):
                turns[played.turn].append(OldItem(number, played))
        else:
            match = None
            item = OldItem(number, of_match=entry.belongs_to_match(before))
            turns[before.turn_serial].append(item)
    return turns


def remake(played: PlayedMove, recorder: MoveRecorder, *, personal: bool) -> bool:
    """Make an old move at the question now asked. Returns whether that could be done."""
    match, move = recorder.match, played.move
    if isinstance(move, HeldDie):
        if move.player and not personal:
            move = move.model_copy(update={"player": match.asked.player})
        return _hold_again(move, recorder)
    if move.from_hand and match.hand == played.hand and match.question == played.question:
        recorder.give(move.reply, move.via)  # The table may have passed over an earlier die.
    elif move.from_hand:
        return recorder.take("pass" if match.holds_back() else "hand")
    elif move.via == "called" and not places_reserved(match.hand, match.asked.player, move.word):
        return False
    else:
        recorder.give(move.reply, move.via)
    return True


def _hold_again(die: HeldDie, recorder: MoveRecorder) -> bool:
    match = recorder.match
    try:
        match.game.check_held(die, (*match.hand, *match.checkpoint.redeemed))
        recorder.hold(die)
    except Illegal:
        return False
    return True
