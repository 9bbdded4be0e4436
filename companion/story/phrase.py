"""Spells an entry out in the table language."""

import re

from companion import entries
from companion.entries import Answer, Entry, New
from companion.projection.roster import Roster
from companion.projection.state import PICKS
from companion.rules.duel.build import Build
from companion.rules.games import GAMES
from companion.story.wording import faces_text


def quoted(name: str) -> str:
    """A player's or a team's name as it must be typed."""
    parts = name.split("+")
    return "+".join(f'"{part}"' if re.search(r"[\s,;，；]|^#", part) else part for part in parts)


def build_words(build: Build) -> str:
    spells = f"spells={','.join(build.spells)}" if build.spells else ""
    return " ".join(filter(None, (build.race, build.role, f"atk={build.atk}", spells)))


def phrase(entry: Entry, roster: Roster) -> str:
    """The line that would make `entry` at a table with this roster."""
    if isinstance(entry, entries.Answers):
        return " ".join(_answer(answer, roster) for answer in entry.answers)
    return " ".join(filter(None, _words(entry, roster)))


def _answer(answer: Answer, roster: Roster) -> str:
    if answer.key in PICKS:
        return quoted(roster.name(answer.word))
    return faces_text(answer.faces) or answer.word


def _words(entry: Entry, roster: Roster) -> list[str]:
    match entry:
        case entries.New():
            return _match(entry, roster)
        case entries.Character(name=name, build=build):
            return ["character", quoted(name), build_words(build)]
        case entries.Note(text=text):
            return ["note", text]
        case entries.Adjust(who=who, figure=figure, sign=sign, amount=amount, reason=reason):
            return ["adjust", quoted(roster.name(who)), figure, f"{sign}{amount}", reason]
        case entries.Clear(who=who, what=what, reason=reason):
            return ["adjust", quoted(roster.name(who)), "clear", what, reason]
        case entries.Concede(who=who) | entries.Leave(who=who):
            return [entry.type, quoted(roster.name(who))]
        case entries.Join(name=name):
            return ["join", quoted(name)]
        case entries.Respec(who=who, build=build):
            return ["respec", quoted(roster.name(who)), build_words(build)]
        case entries.Rename(was=was, name=name):
            return ["rename", quoted(was), quoted(name)]
    return ["end"]


def _match(entry: New, roster: Roster) -> list[str]:
    players = (quoted("+".join(side)) for side in entry.sides)
    words = ["rematch"] if entry.rematch else ["new", entry.game, *players]
    roster = roster.knowing(name for side in entry.sides for name in side)
    for option in GAMES[entry.game].options:
        if option.key in entry.typed:
            value = getattr(entry.options, option.key)
            words.append(f"{option.key}={value if option.values else quoted(roster.name(value))}")
    return words
