"""Text with emphasis, held as spans so that nothing a user types can act as markup."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Emphasis = Literal["", "strong", "aside"]


class MoveName(Struct, frozen=True):
    """Which move of its turn some words tell of: whose, on what size of die, and showing what."""

    player: str
    sides: int = 0
    face: int = 0
    # For a move that is no roll: the offer or the pick.
    word: str = ""


class TextSpan(Struct, frozen=True):
    text: str
    emphasis: Emphasis = ""
    move: MoveName | None = None


class Styled(Struct, frozen=True):
    """A run of spans. Add it to plain strings; `str()` drops the emphasis."""

    spans: tuple[TextSpan, ...] = ()

    def __add__(self, other: "Prose") -> "Styled":
        return Styled(self.spans + spans_of(other))

    def __radd__(self, other: str) -> "Styled":
        return Styled(spans_of(other) + self.spans)

    def __str__(self) -> str:
        return "".join([span.text for span in self.spans])

    def __bool__(self) -> bool:
        return any(span.text for span in self.spans)


Prose = str | Styled


def spans_of(prose: Prose) -> tuple[TextSpan, ...]:
    if isinstance(prose, Styled):
        return prose.spans
    return (TextSpan(prose),) if prose else ()


def strong(value: object) -> Styled:
    return Styled((TextSpan(str(value), "strong"),))


def aside(value: object) -> Styled:
    return Styled((TextSpan(str(value), "aside"),))


def joined(separator: str, parts: Iterable[Prose]) -> Styled:
    """Like `str.join`, keeping the emphasis."""
    spans: list[TextSpan] = []
    for place, part in enumerate(parts):
        spans += spans_of(separator if place else "") + spans_of(part)
    return Styled(tuple(spans))


def shown_faces(player: str, sides: int, faces: Iterable[int], emphasis: Emphasis = "") -> Styled:
    """A player's faces, each of which can be picked."""
    spans = (TextSpan(str(face), emphasis, MoveName(player, sides, face)) for face in faces)
    return joined(" ", (Styled((span,)) for span in spans))


def shown_word(player: str, word: str, text: str, emphasis: Emphasis = "") -> Styled:
    """The `text` for an offer or a pick that a player or a team made, which can be picked."""
    return Styled((TextSpan(text, emphasis, MoveName(player, word=word)),))
