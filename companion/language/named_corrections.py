"""Reads the corrections that name a player, an ability or a match, and not an entry's number."""

from companion.engine.commands import Correct
from companion.engine.corrections.search import read_player_of_match
from companion.engine.dialect import dialect_of
from companion.engine.parsing.words import Words, whole_number
from companion.engine.replay.entry import DefiningEntry
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.setup import value_text
from companion.errors import Refusal
from companion.language.line_up import with_options
from companion.text import clip, fold
from events.corrections import Said


def fix_by_name(words: Words, now: Snapshot, history: Projection) -> Correct:
    first, second, *_ = [*words.phrase(), ""]
    if now.info and not now.roster.lookup(first):
        if "=" in first or second.startswith("="):
            return _fix_options(words, history)
        if fold(first) in now.spec.picks:
            words.take()
            return dialect_of(now).fix_pick(words, fold(first), history)
    player = read_player_of_match(words, now, "fix NAME CHANGE")
    return dialect_of(now).fix(words, player, history)


def _fix_options(words: Words, history: Projection) -> Correct:
    number = history.start_of_match(len(history))
    new, keys = with_options(words, history.at(number), history.at(number - 1))
    titles = {option.key: option.title for option in history.last.spec.options}
    told = ", ".join(f"{titles[key]}: {value_text(getattr(new.options, key))}" for key in keys)
    said = Said(text=f"From the match's start, {told}".replace("{", "{{").replace("}", "}}"))
    return Correct("fix", number, new, said=said)


def drop_by_name(words: Words, now: Snapshot, history: Projection) -> Correct:
    player = read_player_of_match(words, now, "drop NAME ABILITY")
    return dialect_of(now).drop(words, player, history)


def drop_match(words: Words, history: Projection) -> Correct:
    starts, typed = history.match_starts(), words.need("the match's number", "drop match N")
    words.finish("drop match N")
    number = whole_number(typed)
    if number is None or not 1 <= number <= len(starts):
        there = f"choose 1 to {len(starts)}" if starts else "none has been started"
        raise Refusal(f"There is no match {clip(typed)}: {there}")
    said = Said(text=f"Match {number} ({history.at(starts[number - 1]).spec.title}) is taken out")
    return Correct("drop", starts[number - 1], whole_match=True, said=said)


def respell_definition(line: str, history: Projection) -> Correct | None:
    """For `rename OLD NEW` where OLD is not a player but homebrew: the fix to its definition."""
    words = Words(line)
    words.take()
    if words.count() != 2:
        return None
    old, new = (words.need("the name", "") for _ in range(2))
    if history.last.roster.lookup(old):
        return None
    for number, entry in enumerate(history.entries, 1):
        if isinstance(entry, DefiningEntry) and entry.term == fold(old):
            respelt = entry.respelt(new, history.last)
            if not respelt.replaces(entry, history.at(number - 1)):
                raise Refusal(f"{entry.term} is published, and keeps its name")
            said = Said(text=f"{entry.term} is now spelt {respelt.term}")
            return Correct("fix", number, respelt, said=said)
    return None
