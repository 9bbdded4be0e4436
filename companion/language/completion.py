"""What the word being typed could become. The reader is asked, so there is no second grammar."""

import re
from collections.abc import Iterable, Sequence

from companion.errors import Refusal
from companion.language import help, reader
from companion.language.commands import COMMANDS
from companion.language.setup import BUILD_KEYS
from companion.language.words import QUOTES, Unexpected, shortens
from companion.projection.play import Frame
from companion.rules.games import GAMES
from companion.story.phrase import quoted
from companion.text import fold

# No word holds this, so the reader refuses it and says what it wanted instead.
_PROBE = "\U0010fffd"
_LAST_WORD = re.compile(
    rf"(?:[{QUOTES}][^{QUOTES}]*[{QUOTES}]|.)*?([{QUOTES}][^{QUOTES}]*|[^\s,;=+{QUOTES}]*)$"
)


def complete(line: str, frames: Sequence[Frame], more: Iterable[str] = ()) -> list[str]:
    """Each line that `line` could be completed to. `more` adds a front end's own commands."""
    found = _LAST_WORD.match(line[: reader.LONGEST_LINE])
    if found is None:
        return []
    before, typed = line[: found.start(1)], found[1].lstrip(QUOTES)
    choices = _wanted(before, frames[-1], frames)
    if not before.strip() and (typed or not choices):
        choices += [*COMMANDS, *more]
    starts = [choice for choice in choices if fold(choice).startswith(fold(typed))]
    fitting = starts or [choice for choice in choices if shortens(typed, choice)]
    return [before + quoted(c) + " " * (c[-1] != "=") for c in dict.fromkeys(fitting)]


def _wanted(before: str, frame: Frame, frames: Sequence[Frame]) -> list[str]:
    choices: list[str] = []
    try:
        said = reader.read(before + _PROBE, frame)
        if isinstance(said, reader.Amend) and 0 < said.number < len(frames):
            return _wanted(said.line.removesuffix(_PROBE), frames[said.number - 1], frames)
        if isinstance(said, reader.Help):
            help.explain(said.word, frame)
    except Unexpected as refusal:
        choices = refusal.choices if _PROBE in refusal.word else []
    except Refusal:
        pass
    return choices + (
        [] if before.endswith(("=", ",")) else _free_words(fold(before).split(), frame)
    )


def _free_words(words: list[str], frame: Frame) -> list[str]:
    """Where the reader takes any name or an option's key, it has no list of its own to give."""
    known = list(frame.roster.names.values())
    match words:
        case ["new", game, *given] if game in GAMES:
            keys = [f"{option.key}=" for option in GAMES[game].options]
            players = [] if GAMES[game].characters else known
            return [name for name in players if fold(name) not in given] + keys
        case ["rematch", *_] if frame.setup:
            return [f"{option.key}=" for option in GAMES[frame.setup.game].options]
        case ["character" | "respec", _, _, *_]:
            return [f"{key}=" for key in BUILD_KEYS]
        case ["character" | "join"]:
            return known
    return []
