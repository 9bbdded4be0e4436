"""Reads the players of a line-up, on a `new` line or in the set-up form."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entries.new_match import MOST_PLAYERS
from companion.engine.parsing import names
from companion.engine.parsing.quoting import PARTING_SIGNS, is_parting_word, is_punctuation, quoted
from companion.engine.parsing.words import Word, Words
from companion.engine.replay.spec import AnySpec
from companion.engine.rules.roster import Roster
from companion.engine.rules.sides import is_team, members_of
from companion.errors import Refusal
from companion.text import clip, fold, name_key

_PAIRING_WORDS = ("and", "&")


class _Name(Struct, frozen=True):
    text: str
    # What stands before it: "," for a comma, "+" for its teammate, a parting word, or nothing.
    link: str
    # Whether it was quoted or is known, and so cannot be part of a longer name.
    settled: bool


def read_players(typed: str, spec: AnySpec, roster: Roster) -> list[list[str]]:
    """The sides in a form's field.

    A form shows its reading before it is entered, so there commas settle which words are one
    name, and teams may be listed a player at a time.
    """
    plain, keyed = Words(typed).settings()
    if keyed:
        raise Refusal(f"“{clip(next(iter(keyed)))}=” cannot be a name: it holds =")
    sides = sides_in(plain, spec, roster, commas_settle=True)
    if all(len(side) == 1 for side in sides):
        size, players = spec.side_size, [side[0] for side in sides]
        return [players[start : start + size] for start in range(0, len(players), size)]
    return sides


def sides_in(
    words: Sequence[Word], spec: AnySpec, roster: Roster, *, commas_settle: bool = False
) -> list[list[str]]:
    """The names that `words` give, as they were typed, side by side."""
    if len(words) > 10 * MOST_PLAYERS:
        raise Refusal(f"A match takes at most {MOST_PLAYERS} players, not {len(words)}")
    found = _with_known_names(_names(_parted(words, roster), spec), roster)
    if len(found) > MOST_PLAYERS:
        raise Refusal(f"A match takes at most {MOST_PLAYERS} players, not {len(found)}")
    # Where only characters can play, the known names settle it.
    if commas_settle or not spec.characters:
        runs = _runs(found, teams=spec.side_size > 1)
        found = [name for run in runs for name in _one_or_several(run, commas_settle)]
    sides: list[list[str]] = []
    for name in found:
        if name.link == "+" and sides:
            sides[-1].append(name.text)
        else:
            sides.append([name.text])
    return sides


def _parted(words: Sequence[Word], roster: Roster) -> Iterator[Word]:
    """The words, with `Ann/Bob` as three, unless it is quoted or is part of a known name."""
    known = {part for name in roster.names().values() for part in name_key(name).split()}
    for word in words:
        if word.is_quoted or known.issuperset(map(name_key, members_of(word.text))):
            yield word
            continue
        for place, part in enumerate(filter(None, PARTING_SIGNS.split(word.text))):
            if is_punctuation(part) and not (is_parting_word(part) or is_team(part)):
                raise Refusal(f"“{clip(part)}” is not a name: part the players with commas")
            yield Word(part, part, word.after_comma and not place)


def _names(words: Iterable[Word], spec: AnySpec) -> list[_Name]:
    found, link, teams = [], "", spec.side_size > 1
    for word in words:
        link = link or ("," if word.after_comma else "")
        if is_parting_word(word.raw):
            link = "+" if teams and fold(word.raw) in _PAIRING_WORDS else link or word.raw
            continue
        if is_team(word.text) and not teams:
            raise Refusal(f"“{clip(word.text)}” cannot be a name: it holds +, which is for teams")
        for member in members_of(word.text):
            in_quotes = word.is_quoted and not re.search(
                rf"(^|\+){re.escape(member)}($|\+)", word.raw
            )
            found.append(_Name(member, link, settled=in_quotes))
            link = "+"
        link = ""
    return found


def _with_known_names(found: list[_Name], roster: Roster) -> list[_Name]:
    """Close up the words of each known name, the longest first."""
    result: list[_Name] = []
    while found:
        run = [found[0].text]
        for before, name in pairwise(found):
            if name.link or name.settled or before.settled:
                break
            run.append(name.text)
        length = names.known_length(run, roster)
        text = " ".join(run[:length])
        result.append(_Name(text, found[0].link, found[0].settled or bool(roster.lookup(text))))
        found = found[length:]
    return result


def _runs(found: list[_Name], *, teams: bool) -> list[list[_Name]]:
    """Where commas or words such as `and` part some names, the runs that only spaces part."""
    # In `Ann Bob vs Cat Dan` the word parts two teams, and says nothing about the names in each.
    parted = any(name.link == "," if teams else name.link for name in found[1:])
    runs: list[list[_Name]] = []
    for name in found:
        if name.link or not runs or not parted:
            runs.append([])
        runs[-1].append(name)
    return runs


def _one_or_several(run: list[_Name], commas_settle: bool) -> list[_Name]:
    if len(run) == 1 or all(name.settled for name in run) or any(" " in n.text for n in run):
        return run
    whole = " ".join(name.text for name in run)
    if commas_settle:
        return [replace(run[0], text=whole)]
    advice = f"write {quoted(whole)} in quotes for one player"
    if not any(names.NUMBER.fullmatch(name.text) for name in run):
        advice += f", or {', '.join(name.text for name in run)} for {len(run)}"
    raise Refusal(f"“{clip(whole)}” could be one name or several: {advice}")
