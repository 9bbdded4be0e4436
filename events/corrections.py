"""The events that correct the history. They hold their edits, so folding them needs no rules."""

from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt, SerializeAsAny

from events.envelope import Event, FromDevice, nested_event
from events.frozen import Frozen, Text

# Annotations such as `Correction[E]` are quoted or postponed everywhere: evaluating one makes
# pydantic build a class, which slows the launch.
E = TypeVar("E", bound=Event)
_NESTED = BeforeValidator(nested_event)
_UNLESS_EMPTY = Field(exclude_if=lambda value: not value)


class Edit(Frozen, Generic[E]):
    """One change at the entry that was `number`.

    `remove` and `restate` may cover a run of `count` entries. `restate` changes only receipts,
    and gives that of the run's last entry.
    """

    action: Literal["insert", "replace", "restate", "remove"]
    number: PositiveInt
    count: Annotated[PositiveInt, Field(exclude_if=lambda count: count == 1)] = 1
    entry: Annotated[SerializeAsAny[E] | None, _NESTED, _UNLESS_EMPTY] = None
    receipt: Text = ""


class Quotation(Frozen):
    """All or part of the entry that was `number`, as it would be typed."""

    number: PositiveInt
    text: Text


class Patch(Frozen, Generic[E]):
    """A change within the entry that was `number`.

    From `place`, `count` of its parts give way to those of `parts`, if there are any.
    """

    number: PositiveInt
    place: NonNegativeInt
    count: NonNegativeInt
    parts: Annotated[SerializeAsAny[E], _NESTED] | None


class Said(Frozen):
    """A correction in the table's words. `{0}`, `{1}` and so on stand for `players`, by id."""

    text: Text
    players: tuple[Text, ...] = ()


class _Outcome(Event, Generic[E]):
    edits: tuple[Edit[E], ...]
    # The first and last former numbers of each run of entries that are set aside.
    waiting: tuple[tuple[PositiveInt, PositiveInt], ...] = ()
    # What resuming has left out and filled in, and after which entry it is missing an answer.
    left_out: tuple[Quotation, ...] = ()
    filled_in: tuple[Text, ...] = ()
    missing: NonNegativeInt = 0


class Correction(_Outcome[E], Generic[E]):
    """What was asked for, and all that followed from it."""

    type: Literal["correction"] = "correction"
    action: Literal["fix", "drop", "insert"]
    number: PositiveInt
    was: Text
    now: Text
    # Format 1 has this in place of `waiting`.
    set_aside: tuple[Quotation, ...] = ()
    # The old and new id of each player whom it has replaced in a line-up.
    replaced: tuple[tuple[Text, Text], ...] = ()
    # For each time that it has been resumed, the answers given, if any.
    resumes: tuple[Annotated[SerializeAsAny[E] | None, _NESTED], ...] = ()

    # In place of a whole new entry: the changes to make within old ones.
    patches: Annotated[tuple[Patch[E], ...], _UNLESS_EMPTY] = ()
    # Whether a `drop` takes with it the rest of the match that the entry began.
    whole_match: Annotated[bool, _UNLESS_EMPTY] = False
    said: Annotated[Said | None, _UNLESS_EMPTY] = None
    by: FromDevice = None

    def set_aside_numbers(self, entries: int) -> list[int]:
        """The former numbers of the entries set aside, in a history that had that many."""
        runs = (range(first, min(last, entries) + 1) for first, last in self.waiting)
        return [*(q.number for q in self.set_aside), *(number for run in runs for number in run)]


class Resumed(_Outcome[E], Generic[E]):
    """A new outcome for the last correction. Its edits follow the first `kept` of the old ones."""

    type: Literal["resume"] = "resume"
    given: Annotated[SerializeAsAny[E] | None, _NESTED]
    kept: NonNegativeInt

    @classmethod
    def between(cls, old: "Correction[E]", new: "Correction[E]", given: E | None) -> "Resumed[E]":
        """The event that turns `old` into `new`, which has been `given` one more answer, if any."""
        pairs = enumerate(zip(old.edits, new.edits, strict=False))
        kept = next(
            (place for place, (a, b) in pairs if a != b), min(len(old.edits), len(new.edits))
        )
        outcome = {field: getattr(new, field) for field in _OUTCOME_FIELDS}
        return cls(given=given, kept=kept, edits=new.edits[kept:], **outcome)

    def joining(self, correction: "Correction[E]") -> "Correction[E]":
        update = {field: getattr(self, field) for field in _OUTCOME_FIELDS}
        update["edits"] = (*correction.edits[: self.kept], *self.edits)
        update["resumes"] = (*correction.resumes, self.given)
        return correction.model_copy(update=update | {"set_aside": ()})


_OUTCOME_FIELDS = ("waiting", "left_out", "filled_in", "missing")
