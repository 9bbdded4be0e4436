"""The games that a program knows, and the entries that they bring."""

from companion.engine.adjust import Adjust
from companion.engine.answers import Answers
from companion.engine.common_entries import End, Join, Note, Rename
from companion.engine.entry import CommandEntry, Entry
from companion.engine.order import GiveTurn, Skip, Swap
from companion.engine.spec import AnySpec
from companion.engine.title import Title

# The entries with a command word that every game has.
_COMMON = (Note, End, Adjust, Join, Rename, GiveTurn, Skip, Swap, Title)


class Catalog:
    def __init__(self, example: str) -> None:
        """`example` is a line that starts a match, for help and refusals to show."""
        self.example = example
        self.games: dict[str, AnySpec] = {}
        # The keys of the questions whose offers are ids, in any game.
        self.picks: frozenset[str] = frozenset()

    def register(self, spec: AnySpec) -> None:
        self.games[spec.id] = spec
        self.picks |= spec.picks

    def families(self) -> list[AnySpec]:
        """One spec for each set of games that share their rules."""
        by_class: dict[type, AnySpec] = {}
        for spec in self.games.values():
            by_class.setdefault(type(spec), spec)
        return list(by_class.values())

    def commands(self, playing: AnySpec | None = None) -> tuple[type[CommandEntry], ...]:
        """Each entry that has a command word. Where two share a word, the first is meant."""
        others = [entry for spec in self.families() for entry in spec.commands]
        return (*(playing.commands if playing else ()), *_COMMON, *others)

    def entry_types(self) -> list[type[Entry]]:
        """Every class of entry that a session file may hold."""
        return [Answers, *self.commands(), *(spec.setup_type for spec in self.families())]
