"""Spells an entry so that it reads back as the same entry, whatever routines are in force."""

from companion.engine.entries.answers import Answers, spell_answer, spell_held
from companion.engine.input.interpreter import HELD, HOLD
from companion.engine.parsing.quoting import quoted
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.match import Match
from companion.engine.rules.moves import Move, StoredAnswer, make_move
from companion.errors import Refusal
from companion.language.command_words import spelt_as_command
from companion.language.reader import read_entry
from companion.language.syntax import EXACTLY


def spell(entry: Entry, before: Snapshot) -> str:
    """The line that makes `entry` just after `before`."""
    if not isinstance(entry, Answers):
        return spelt_as_command(entry.spell(before), before)
    uses_hand = entry.uses_hand or before.latest.checkpoint.hand
    dashes = _passed_over(entry, before) if before.spec.interpreter else {}
    line = entry.spell_with(before, dashes)
    is_plain = not uses_hand and not (before.spec.interpreter and entry.answers[1:])
    return line if is_plain or _reads_back(line, entry, before) else _exactly(entry, before)


def _passed_over(entry: Answers, before: Snapshot) -> dict[int, int]:
    """By place in the entry: how many of a routine's offers a bare number would have picked."""
    match, dashes = Match(before.latest.checkpoint), {}
    for place, move in enumerate(entry.answers):
        if isinstance(move, StoredAnswer) and move.faces and not move.via:
            dashes[place] = len(before.spec.routine(match, before))
        make_move(match, move)
    return dashes


def _reads_back(line: str, entry: Answers, before: Snapshot) -> bool:
    try:
        again = before.after(read_entry(line, before)).entry
    except Refusal:
        return False
    return isinstance(again, Answers) and _as_played(again) == _as_played(entry)


def _as_played(entry: Answers) -> list[Move]:
    """Its moves, without the differences that make no difference to play."""
    return [
        move.model_copy(update={"via": "hand" if move.from_hand else ""})
        if isinstance(move, StoredAnswer)
        else move
        for move in entry.answers
    ]


def _exactly(entry: Answers, before: Snapshot) -> str:
    words = [EXACTLY.word]
    for place, move in enumerate(entry.answers):
        if isinstance(move, HeldDie):
            said = spell_held(entry.answers, place)
            if move.player and not said.isdecimal():
                words.append(f"{quoted(before.roster.name(move.player))}:")
                words += [HOLD] if move.ability or move.stage else []
            words.append(said)
        else:
            words.append(
                f"{HELD} {spell_answer(move, before)}"
                if move.from_hand
                else spell_answer(move, before)
            )
    return spelt_as_command(" ".join(words), before)
