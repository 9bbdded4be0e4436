"""Reads the players of a line-up, on a `new` line or in the set-up form."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.parsing import names
from companion.engine.parsing.quoting import PARTING_SIGNS, is_parting_word, is_punctuation, quoted
from companion.engine.parsing.words import Word, Words
from companion.engine.rules.roster import Roster
from companion.engine.rules.sides import Teams, is_team, members_of, side_id
from companion.errors import Refusal
from companion.text import clip, fold, name_key

MOST_PLAYERS = 32
_JOINING_WORDS = ("and", "&")
_VERSUS = ("v", "v.", "vs", "vs.", "versus")


class _Name(Struct, frozen=True):
    text: str
    # What stands before it: "," for a comma, "+" for its teammate, "vs", a sign, or nothing.
    link: str
    # Whether it was quoted or is known, and so cannot be part of a longer name.
    settled: bool


def read_players(typed: str, teams: Teams, roster: Roster) -> list[list[str]]:
    """The sides in a form's field.

    A form shows its reading before it is entered, so there commas settle which words are one
    name, and an odd number are put in two uneven teams.
    """
    plain, keyed = Words(typed).settings()
    if keyed:
        raise Refusal(f"“{clip(next(iter(keyed)))}=” cannot be a name: it holds =")
    found = _players(plain, teams, roster, commas_settle=True)
    if teams == "always" and not any(name.link in ("+", "vs") for name in found):
        size = (len(found) + 1) // 2 if len(found) % 2 or len(found) == 2 else 2
        return [[name.text for name in found[at : at + size]] for at in range(0, len(found), size)]
    return _sides(found, teams)


def sides_in(
    words: Sequence[Word], teams: Teams, roster: Roster, *, all_known: bool = False
) -> list[list[str]]:
    """The names that `words` give, as they were typed, side by side.

    If they must be `all_known`, the known names settle which words are one name.
    """
    return _sides(_players(words, teams, roster, all_known=all_known), teams)


def has_teams_by_versus(words: Sequence[Word], sides: int) -> bool:
    """Whether a line-up that gives that many sides has several names on one side of a `vs`."""
    return 0 < sum(map(_is_versus, words)) < sides - 1


def _is_versus(word: Word) -> bool:
    return is_parting_word(word.raw) and fold(word.raw) in _VERSUS


def _players(
    words: Sequence[Word],
    teams: Teams,
    roster: Roster,
    *,
    all_known: bool = False,
    commas_settle: bool = False,
) -> list[_Name]:
    if len(words) > 10 * MOST_PLAYERS:
        raise Refusal(f"A match takes at most {MOST_PLAYERS} players, not {len(words)}")
    found = _with_known_names(_names(_parted(words, roster), teams), roster)
    if len(found) > MOST_PLAYERS:
        raise Refusal(f"A match takes at most {MOST_PLAYERS} players, not {len(found)}")
    if all_known:
        return found
    # In `Ann Bob vs Cat Dan` the word parts two teams, and says nothing about the names in each.
    in_teams = teams == "always" or (teams == "optional" and any(map(_is_versus, words)))
    runs = _runs(found, teams=in_teams)
    return [name for run in runs for name in _one_or_several(run, commas_settle)]


def _groups(found: Iterable[_Name], begins: Callable[[_Name], bool]) -> list[list[_Name]]:
    groups: list[list[_Name]] = []
    for name in found:
        if begins(name) or not groups:
            groups.append([])
        groups[-1].append(name)
    return groups


def _sides(found: list[_Name], teams: Teams) -> list[list[str]]:
    stretches, sides = _groups(found, lambda name: name.link == "vs"), []
    if teams != "never" and stretches[1:]:
        for stretch in stretches:
            joined = _groups(stretch, lambda name: name.link != "+")
            sides += joined if all(group[1:] for group in joined) else [stretch]
    else:
        sides = _groups(found, lambda name: name.link != "+")
        if teams == "always" and not all(side[1:] for side in sides):
            sides = _pairs(found, sides)
    return [[name.text for name in side] for side in sides]


def _pairs(found: list[_Name], joined: list[list[_Name]]) -> list[list[_Name]]:
    """With no `vs`, an even number who are not joined pair off, unless a sign says otherwise."""
    signs = {place for place, name in enumerate(found) if name.link not in ("", ",")}
    regular = (
        set(),
        *(set(range(*span)) for span in ((1, len(found)), (1, len(found), 2), (2, len(found), 2))),
    )
    if len(found) == 1 or (len(joined) == len(found) and len(found) % 2 == 0 and signs in regular):
        return [found[at : at + 2] for at in range(0, len(found), 2)]
    spelt = [quoted(side_id(name.text for name in group)) for group in joined]
    ways = (
        " vs ".join(spelt),
        f"{' '.join(spelt[:-1])} vs {spelt[-1]}",
        f"{spelt[0]} vs {' '.join(spelt[1:])}",
    )
    raise Refusal(f"Part the teams with vs, as in {', or '.join(dict.fromkeys(ways[::-1]))}")


def _is_in_known_names(word: str, roster: Roster) -> bool:
    known = {part for name in roster.names().values() for part in name_key(name).split()}
    return known.issuperset(map(name_key, members_of(word)))


def _parted(words: Sequence[Word], roster: Roster) -> Iterator[Word]:
    """The words, with `Ann/Bob` as three, unless it is quoted or is part of a known name."""
    for word in words:
        if word.is_quoted or word.text.isalnum() or _is_in_known_names(word.text, roster):
            yield word
            continue
        for place, part in enumerate(filter(None, PARTING_SIGNS.split(word.text))):
            if is_punctuation(part) and not (is_parting_word(part) or is_team(part)):
                raise Refusal(f"“{clip(part)}” is not a name: part the players with commas")
            yield Word(part, part, word.after_comma and not place)


def _names(words: Iterable[Word], teams: Teams) -> list[_Name]:
    found, link = [], ""
    for word in words:
        link = link or ("," if word.after_comma else "")
        if is_parting_word(word.raw):
            joins = teams == "always" and fold(word.raw) in _JOINING_WORDS
            link = "vs" if _is_versus(word) else "+" if joins else link or word.raw
            continue
        if is_team(word.text) and teams == "never":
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
    parted = any(name.link == "," if teams else name.link not in ("", "+") for name in found[1:])
    return _groups(found, lambda name: bool(name.link) or not parted)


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
