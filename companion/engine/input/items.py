"""The items of a line of answers, before the rules have said which question each is for."""

from msgspec import Struct

from companion.engine.rules.hand import Stage


class Number(Struct, frozen=True):
    """A face, or several run together, as digits. It is text so that a refusal can quote it."""

    digits: str
    # Whether only a comma parts it from the word before, as the 200 of 1,200.
    after_bare_comma: bool = False


class LabelledDie(Struct, frozen=True):
    """A face with the size of its die, which may be given before its question."""

    die: int
    digits: str
    # The attack that it is against, if no later one may use it.
    stage: Stage = None


class Speaker(Struct, frozen=True):
    """Says, by id, whose the items after it are."""

    player: str


class Dash(Struct, frozen=True):
    """Leaves an optional die unrolled, or passes over the next ability of a routine."""


class Choice(Struct, frozen=True):
    """An offer picked by its id, as with a click."""

    id: str


class TypedWord(Struct, frozen=True):
    """A typed word. It may be shortened, and may turn out to be any of the items above."""

    text: str
    # Whether a comma or a quote parts it from the word before, so that they cannot be one name.
    apart: bool = False
    after_bare_comma: bool = False


Item = Number | LabelledDie | Speaker | Dash | Choice | TypedWord
