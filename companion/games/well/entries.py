"""The entry that starts a Well match, and the Well's own rulings."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, PositiveInt

from companion.engine.entries.new_match import New
from companion.engine.entries.players import read_player
from companion.engine.parsing.faces import faces_from, split_throw
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.words import Words, ascii_digits
from companion.engine.replay.entry import CommandEntry, PlayerId, Scope, Usage, spelled
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.errors import Refusal
from companion.games.well.rules import rulings
from companion.games.well.rules.game import Well
from companion.games.well.rules.options import WellOptions

_NO_FACES = "Only the Well deals faces to its players"


class NewWell(New):
    game: Literal["well", "poisoned"]
    builds: tuple[()]
    options: WellOptions


class ChooseFaces(CommandEntry):
    type: Literal["faces"] = "faces"
    who: PlayerId
    faces: Annotated[tuple[PositiveInt, ...], Field(min_length=1)]

    scope: ClassVar[Scope] = Scope.TURN
    usage = Usage("faces NAME N...", "Give a player these faces in the Well", "faces Ann 1 6")

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "ChooseFaces":
        who, well = read_player(words, snapshot, cls.usage), snapshot.running_game()
        if not isinstance(well, Well):
            raise Refusal(_NO_FACES)
        typed = [ascii_digits(word.text) for word in iter(words.take, None)]
        if not typed:
            raise Refusal(f"The faces are missing: {cls.usage.form}")
        if len(typed) == 1 and typed[0].isdecimal():
            typed = split_throw(typed[0], well.owners.count(who), well.options.die)
        return cls(who=who, faces=faces_from(typed, well.options.die, "a face"))

    def apply(self, projector: Projector) -> None:
        match = projector.playing(Well, _NO_FACES)
        match.overrule_between_turns(lambda well: rulings.choose_faces(well, self.who, self.faces))

    def spell(self, before: Snapshot) -> str:
        return spelled("faces", quoted(before.roster.name(self.who)), *self.faces)
