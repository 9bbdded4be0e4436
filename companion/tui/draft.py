"""A match as the set-up form describes it: the lines that would start it, tried on a copy."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.language import names
from companion.language.reader import read_entry
from companion.language.words import QUOTES, Words
from companion.projection.play import Frame, Play
from companion.rules.duel.build import Build
from companion.rules.games import GAMES
from companion.story.line import Kind
from companion.story.log import lines_of
from companion.story.phrase import build_words, quoted
from companion.text import fold, listed
from companion.tui.readback import Notice


class Draft(NamedTuple):
    """It has `lines` only if they would be accepted, and `frame` is then the table after them."""

    notices: Sequence[Notice]
    lines: Sequence[str] = ()
    frame: Frame = Frame()
    # The players who still need a character.
    unbuilt: Sequence[str] = ()


def names_in(typed: str) -> list[str]:
    """Commas part the names if there are any, so that `Old Bob` needs no quotes."""
    typed = typed.replace("+", ",")
    if "," in typed and not re.search(f"[{QUOTES}]", typed):
        return [name.strip() for name in typed.split(",") if name.strip()]
    return [word.text for word in iter(Words(typed).take, None)]


def draft(
    frame: Frame, game: str, players: str, builds: Mapping[str, Build], options: Mapping[str, str]
) -> Draft:
    """`builds` are by folded name. Raises the refusal that the lines would meet."""
    kind, roster = GAMES[game], frame.roster
    seated = [names.checked(name) for name in names_in(players)]
    if not seated:
        return Draft([Notice("Type the players' names, or click them.", "muted")])
    cast = {name: builds.get(fold(name)) for name in seated if kind.characters}
    if unbuilt := [name for name, build in cast.items() if build is None]:
        return Draft(
            [Notice(f"Start builds a character for {listed(unbuilt)}.", "good")], unbuilt=unbuilt
        )
    lines = [
        f"character {quoted(name)} {build_words(build)}"
        for name, build in cast.items()
        if build and build != roster.builds.get(roster.id_of(name))
    ]
    size = kind.side_size
    sides = [quoted("+".join(seated[i : i + size])) for i in range(0, len(seated), size)]
    lines.append(" ".join(["new", game, *sides, *(f"{k}={quoted(v)}" for k, v in options.items())]))
    for line in lines:
        entry = read_entry(line, frame)
        frame = Play(frame).apply(entry)
    told = lines_of(entry, frame, frame.roster)
    warnings = [Notice(f"! {line.text}", "warn") for line in told if line.kind is Kind.WARNING]
    return Draft([*warnings, Notice(f"⏎ {lines[-1]}", "good")], lines, frame)
