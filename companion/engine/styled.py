"""Text with emphasis, held as spans so that nothing a user types can act as markup."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Emphasis = Literal["", "strong", "aside"]


class Span(NamedTuple):
    text: str
    emphasis: Emphasis = ""


class Styled:
    """An immutable run of spans. Add it to plain strings; `str()` drops the emphasis."""

    __slots__ = ("spans",)

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        self.spans = tuple(spans)

    def __add__(self, other: "Prose") -> "Styled":
        return Styled(self.spans + spans_of(other))

    def __radd__(self, other: str) -> "Styled":
        return Styled(spans_of(other) + self.spans)

    def __str__(self) -> str:
        return "".join([span.text for span in self.spans])

    def __repr__(self) -> str:
        return f"Styled({self.spans!r})"

    def __bool__(self) -> bool:
        return any(span.text for span in self.spans)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Styled) and self.spans == other.spans

    def __hash__(self) -> int:
        return hash(self.spans)


Prose = str | Styled


def spans_of(prose: Prose) -> tuple[Span, ...]:
    if isinstance(prose, Styled):
        return prose.spans
    return (Span(prose),) if prose else ()


def strong(value: object) -> Styled:
    return Styled((Span(str(value), "strong"),))


def aside(value: object) -> Styled:
    return Styled((Span(str(value), "aside"),))


def joined(separator: str, parts: Iterable[Prose]) -> Styled:
    """Like `str.join`, keeping the emphasis."""
    spans: list[Span] = []
    for place, part in enumerate(parts):
        spans += spans_of(separator if place else "") + spans_of(part)
    return Styled(spans)
