"""Sentences that take back a line, a roll or a turn."""

import re
from collections.abc import Iterable

from companion.engine.corrections.search import turns_back
from companion.engine.dialect import dialect_of
from companion.engine.phrasebook import Pattern, Sentence
from companion.engine.rules.sides import members_of
from companion.language.fix_lines import rolls_of
from companion.language.sentences.kinds import slips


def _undoing(sentence: Sentence) -> Iterable[str]:
    if sentence.turn is None or sentence.now.info is None:
        return [] if {"whole", "all"} & set(sentence.tokens) else ["undo"]
    # `undo turn` takes back the turn under way or, if nothing is entered in it, the one before.
    has_begun = sentence.now.running and sentence.now.latest.match.answered
    reaches = sentence.now.latest.game.turn - (sentence.now.running and not has_begun)
    return ["undo turn"] if sentence.turn == reaches else []


def _replaying(sentence: Sentence) -> Iterable[str]:
    """To "redo the last turn" is to play it again, unless it has just been undone."""
    if sentence.turn is None and "turn" not in sentence.tokens:
        return []
    lines = _undoing_turn(sentence, "") if sentence.turn is None else _undoing(sentence)
    return [*lines, *(["redo"] if "redo" in sentence.tokens else [])]


def _undoing_turn(sentence: Sentence, name: str) -> Iterable[str]:
    """It must be the turn that `undo turn` would take back."""
    last = next(turns_back(sentence.history), []) if sentence.now.info else []
    is_theirs = last and (not name or sentence.player(name) in members_of(last[0].played.side))
    return ["undo turn"] if is_theirs else []


def _undoing_last_turn(sentence: Sentence, name: str) -> Iterable[str]:
    is_last = list(_undoing(sentence)) == ["undo turn"]
    return _undoing_turn(sentence, name) if is_last else []


def _undoing_roll(sentence: Sentence, name: str, faces: str = "") -> Iterable[str]:
    """The last entry must be that player's roll. `undo` might take back a correction instead."""
    history = sentence.history
    last = next(turns_back(history), []) if sentence.now.info else []
    rolls = [roll for roll in rolls_of(history, last) if roll.spot.number == len(history)]
    is_theirs = {roll.player for roll in rolls} == {sentence.player(name)}
    # "Delete Tom" may be about Tom himself.
    dice = dialect_of(sentence.now).phrasebook.dice
    sizes = {dice[word] for word in dice if word in sentence.tokens}
    is_theirs &= sizes <= {roll.sides for roll in rolls} if sizes else not rolls[1:]
    is_theirs &= bool(faces or "roll" in sentence.tokens or re.search("['’][sS]", sentence.line))
    return (
        [f"drop {len(history)}"]
        if is_theirs and (not faces or slips.shows(rolls[0], faces))
        else []
    )


PATTERNS = (
    Pattern("redo", "redo"),
    Pattern("redo|replay turn?", _replaying, "whole", takes_turn=True),
    Pattern("undo|remove", _undoing, "roll whole all", takes_turn=True),
    Pattern("undo both", "undo 2"),
    Pattern("take both back", "undo 2"),
    Pattern(
        "undo 2|3|4|5|#2|#3|#4|#5",
        lambda s: [f"undo {s.plain(s.without().split()[1])}"] if "last" in s.line else [],
    ),
    Pattern("scrap roll", _undoing, takes_turn=True),
    Pattern("take back", _undoing, takes_turn=True),
    Pattern("undo|remove|scrap NAME? turn|go", _undoing_turn, "whole all from to start"),
    Pattern("undo|remove NAME", _undoing_last_turn, "whole all", takes_turn=True),
    Pattern("undo|remove|scrap NAME roll|attack|defend? FACES?", _undoing_roll),
    Pattern("undo|remove? NAME not roll undo|remove?", _undoing_roll),
)
