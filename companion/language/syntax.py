"""Every command word of the language. The reader, help, completion and the palette use this."""

from functools import cache

from companion.engine.commands import Command
from companion.engine.replay.entry import CommandEntry, Syntax, Usage
from companion.engine.replay.snapshot import Snapshot
from companion.language import answers, history_commands, line_up
from companion.language.history_commands import Help, NamedCorrection, UnreadCorrection

Reading = Command | UnreadCorrection | NamedCorrection | Help


def syntaxes(snapshot: Snapshot) -> dict[str, Syntax[Reading]]:
    """By word. Where the running game has its own reading of a word, that is the one given."""
    playing = snapshot.info.spec if snapshot.info else None
    return _by_word(snapshot.catalog.commands(playing))


@cache
def _by_word(entries: tuple[type[CommandEntry], ...]) -> dict[str, Syntax[Reading]]:
    found: dict[str, Syntax[Reading]] = {}
    own = (entry.syntax() for entry in entries)
    for syntax in (*line_up.SYNTAXES, *own, *history_commands.SYNTAXES, *answers.SYNTAXES):
        found.setdefault(syntax.usage.word, syntax)
    return found


def usages(snapshot: Snapshot) -> dict[str, Usage]:
    return {word: syntax.usage for word, syntax in syntaxes(snapshot).items()}
