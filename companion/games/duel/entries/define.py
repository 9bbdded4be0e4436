"""The entry that adds homebrew to a session, and how a definition is read and spelt."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.parsing.word_lookup import choose
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import CarryOver, DefiningEntry, Scope, Usage
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.errors import Refusal
from companion.games.duel.entries.definition_reader import KEYS_OF, identifier, read_definition
from companion.games.duel.party import Party
from companion.games.duel.prose.homebrew_text import define_line, describe
from companion.games.duel.rules.content.definitions import (
    ClassDefinition,
    Definition,
    RaceDefinition,
)
from companion.games.duel.rules.content.homebrew import check_definition, kind_of
from companion.text import article
from events.envelope import FromDevice


class Define(DefiningEntry):
    type: Literal["define"] = "define"
    definition: Annotated[Definition, Field(discriminator="kind")]
    by: FromDevice = None
    scope: ClassVar[Scope] = Scope.SESSION
    essential: ClassVar[bool] = True
    outlasts_turn: ClassVar[bool] = True
    usage = Usage(
        "define race|class|spell|skill ID KEY=VALUE...",
        "Add homebrew for later matches, or replace something published; alone, it opens a form",
        "define spell frostbite when=attack die=6 needs=4 bonus=5",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Define":
        kind = choose(words.need("what to define", cls.usage.form), "a kind of homebrew", KEYS_OF)
        rulebook = snapshot.extra(Party).rulebook()
        plain, keyed = words.settings()
        if not plain:
            raise Refusal(f"The identifier is missing: {cls.usage.form}")
        return cls(definition=read_definition(kind, [word.text for word in plain], keyed, rulebook))

    @classmethod
    def suggest(cls, words: list[str], snapshot: Snapshot) -> list[str]:
        rulebook = snapshot.extra(Party).rulebook()
        if len(words) == 1:
            things = (*rulebook.races, *rulebook.classes, *rulebook.abilities)
            return [id for id in things if kind_of(id, rulebook) == words[0]]
        return [f"{key}=" for key in KEYS_OF.get(words[0], ())] if words else []

    def apply(self, projector: Projector) -> None:
        party = projector.extra(Party)
        check_definition(self.definition, party.rulebook())
        projector.set_extra(party.with_definition(self.definition))

    def spell(self, before: Snapshot) -> str:
        return define_line(self.definition)

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        text = describe(self.definition.id, after.extra(Party).rulebook())
        return [LogLine("Homebrew, for later matches: " + text, LineKind.SETUP)]

    @property
    def term(self) -> str:
        return self.definition.id

    def respelt(self, word: str, snapshot: Snapshot) -> "Define":
        rulebook = snapshot.extra(Party).rulebook()
        id = identifier([word], rulebook)
        if kind := kind_of(id, rulebook):
            raise Refusal(f"{id} is already {article(kind)}: choose another name")
        return Define(definition=self.definition.model_copy(update={"id": id}))

    def replaces(self, other: DefiningEntry, before: Snapshot) -> bool:
        alike = isinstance(other, Define) and other.definition.kind == self.definition.kind
        return alike and not kind_of(other.term, before.extra(Party).rulebook())

    def restated(self, change: CarryOver) -> "Define":
        update: dict[str, object] = {"id": change.term(self.term)}
        if isinstance(self.definition, ClassDefinition | RaceDefinition):
            update["skills"] = tuple(map(change.term, self.definition.skills))
        return Define(definition=self.definition.model_copy(update=update))
