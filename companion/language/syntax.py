"""Every command word of the language. The reader, help, completion and the palette use this."""

from functools import cache

from companion.engine.commands import Command, Help
from companion.engine.dialect import Dialect, NamedCorrection
from companion.engine.input.command import Input, read_answers
from companion.engine.replay.entry import CommandEntry, Syntax, Usage
from companion.engine.replay.snapshot import Snapshot
from companion.engine.replay.spec import AnySpec
from companion.language import history_commands, line_up
from companion.language.history_commands import UnreadCorrection

EXACTLY = Usage(
    "exactly ANSWER...",
    "Answers taken word for word: no routine, and a held die is used only by: held FACE",
    "exactly 7",
)
Reading = Command | UnreadCorrection | NamedCorrection | Help


def syntaxes(snapshot: Snapshot) -> dict[str, Syntax[Reading]]:
    """By word. Where the running game has its own reading of a word, that is the one given."""
    playing = snapshot.info.spec if snapshot.info else None
    dialects = tuple(spec.dialect for spec in snapshot.catalog.families() if spec.dialect)
    return _by_word(snapshot.catalog.commands(playing), dialects)


@cache
def _by_word(
    entries: tuple[type[CommandEntry], ...], dialects: tuple[Dialect, ...]
) -> dict[str, Syntax[Reading]]:
    found: dict[str, Syntax[Reading]] = {}
    own = (entry.syntax() for entry in entries)
    named = (syntax for dialect in dialects for syntax in dialect.syntaxes)
    exactly = Syntax(EXACTLY, lambda words, _: Input(read_answers(words).items, exact=True))
    for syntax in (*line_up.SYNTAXES, *own, *history_commands.SYNTAXES, *named, exactly):
        found.setdefault(syntax.usage.word, syntax)
    return found


def usages(snapshot: Snapshot) -> dict[str, Usage]:
    return {word: syntax.usage for word, syntax in syntaxes(snapshot).items()}


def own_usages(snapshot: Snapshot) -> dict[str, Usage]:
    """Those of every game and of the latest match's. Before any match, all of them."""
    if snapshot.info is None:
        return usages(snapshot)

    def words(spec: AnySpec) -> set[str]:
        named = spec.dialect.syntaxes if spec.dialect else ()
        return {one.usage.word for one in (*spec.commands, *named)}

    common = {entry.usage.word for entry in snapshot.catalog.common_commands()}
    others = set().union(*map(words, snapshot.catalog.families())) - words(snapshot.spec) - common
    return {word: usage for word, usage in usages(snapshot).items() if word not in others}
