"""Someone who rolls for a player. No rule minds, so a note is all that is stored."""

import re
from collections.abc import Iterable

from companion.engine.entries.remarks import Note
from companion.engine.phrasebook import Sentence, compiled
from companion.language.sentences.asides import UNREAL, command_of, has_figures

_NOTED = re.compile(r"(.+) rolls for (.+)")
# How many entries are searched for such a note.
_LOOK_BACK = 300
# What a stand-in may do in a player's name. A payment, say, is their own.
_OF_THE_SEAT = ("", "fix", "forgot", "drop", "turn", "skip")


def taking_over(sentence: Sentence, _: str) -> Iterable[str]:
    """As in "Tom is off to the pub, Lena takes over for him"."""
    found = compiled("ANYONE to? proxy|replace from? NAME?").search(
        sentence.without("for join back")
    )
    is_more = {"not", "decline", "skip", "defend", "defender"} & set(sentence.tokens)
    is_plain = not (is_more or has_figures(sentence) or UNREAL.search(sentence.line))
    if not (found and sentence.now.running and is_plain):
        return []
    seats = set(
        map(sentence.player, set(compiled("NAME").findall(sentence.without())) - {found[1]})
    )
    # In "Lena takes over as scorer" it is for nobody.
    is_for_one = found[2] or re.search(r"(?i)\b(him|his|her|over$)\b", sentence.line)
    if len(seats) != 1 or not is_for_one:
        return []
    seats &= set(sentence.now.latest.game.players())
    name = sentence.now.roster.name
    who = name(sentence.player(found[1])) if found[1][0] == "@" else sentence.player(found[1])
    return [f"note {who} rolls for {name(seat)}" for seat in seats]


def under_the_players_name(sentence: Sentence) -> str:
    """The line, with each stand-in who has no seat of their own called as their player."""
    history, now, line = sentence.history, sentence.now, sentence.line
    if not now.running:
        return line
    start = max(history.start_of_match(len(history)), len(history) - _LOOK_BACK)
    for number in reversed(range(start, len(history))):
        entry = history.entries[number]
        found = _NOTED.fullmatch(entry.text) if isinstance(entry, Note) else None
        if found and now.roster.lookup(found[1]) not in now.latest.game.players():
            line = found[2].join(re.split(rf"(?i)(?<!\w){re.escape(found[1])}(?!\w)", line))
    return line


def is_for_the_seat(reading: str, sentence: Sentence) -> bool:
    return all(command_of(line, sentence) in _OF_THE_SEAT for line in reading.splitlines())
