"""What a phone may still do about its own last entry: take it back, or change its dice."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.commands import Correct, Undo
from companion.engine.corrections.rolls import fix_die
from companion.engine.entries.answers import Answers
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.moves import Move
from companion.engine.rules.question import Faces
from companion.engine.rules.sides import members_of
from companion.engine.views.asks import Ask, AskedDice
from companion.errors import Refusal
from companion.session.open_session import OpenSession
from companion.session.replies import answers_name, step_name
from events.corrections import Correction, Said
from events.envelope import Event, Origin
from events.timeline import Undone

# How many entries are searched for a phone's last.
_LOOK_BACK = 64


class OwnEntry(Struct, frozen=True):
    """With neither `undo` nor `change`, it has counted, and only the GM can mend it."""

    request: str
    # Such as "Ann's 7".
    name: str
    undo: Undo | Correct | None = None
    # The roll to ask for afresh, if it cannot be taken back without others' answers.
    change: Ask | None = None


def own_entry(session: OpenSession, device: str, seats: Collection[str]) -> OwnEntry | None:
    """The last thing that the device has entered for one of `seats`, in this turn or the last."""
    done, now = session.history.timeline.done, session.table.snapshot()
    if done and (origin := origin_of(done[-1].event, device, seats)):
        # One undo after another stops at the start of the turn.
        began_in = session.table.snapshot(done[-1].start).turn_serial
        if isinstance(session.history.last_event, Undone) and began_in != now.turn_serial:
            return None
        return OwnEntry(origin.request, step_name(done[-1], now), Undo())
    projection = session.history.projection
    first = max(projection.start_of_match(session.entries), session.entries - _LOOK_BACK)
    for number in range(session.entries, first, -1):
        entry = projection.entries[number - 1]
        if isinstance(entry, Answers) and (origin := origin_of(entry, device, seats)):
            before = projection.at(number - 1)
            if before.turn_serial < now.turn_serial - 1:
                return None
            own = OwnEntry(origin.request, answers_name(entry, now))
            if _has_counted(entry, before, projection.at(number), now):
                return own
            return _with_way_to_mend(own, session, number, entry)
    return None


def changed(session: OpenSession, ask: Ask, faces: Sequence[int]) -> Correct:
    """The correction that gives the roll of a `change` those faces."""
    ask.input(0, faces, "")
    projection, sides = session.history.projection, ask.rolls[0].sides
    correction = fix_die(projection, ask.player, sides, lambda *_: tuple(faces), None)
    if not _loses_nothing(session, correction):
        raise Refusal("That would change what the others were asked: ask the GM to mend it")
    return correction


def origin_of(event: Event, device: str, seats: Collection[str]) -> Origin | None:
    """The request, if it was the device's and gave dice or an ability for one of `seats`."""
    if isinstance(event, Answers):
        origin, players = event.by, members_of(event.answers[0].player)
    elif isinstance(event, Correction) and event.patches and event.said:
        origin, players = event.by, event.said.players
    else:
        return None
    return origin if origin and origin.device == device and set(players) & set(seats) else None


def _has_counted(entry: Answers, before: Snapshot, after: Snapshot, now: Snapshot) -> bool:
    """An entry counts once it has moved a figure, or a score once its round has ended."""
    stage = after.latest.match.stage()
    if not now.running or before.turn_serial != now.turn_serial:
        return True
    if now.latest.question.open_to or all(move in now.latest.match.hand for move in entry.answers):
        return False
    return before.receipt != now.receipt or stage != now.latest.match.stage()


def _with_way_to_mend(own: OwnEntry, session: OpenSession, number: int, entry: Answers) -> OwnEntry:
    first = entry.answers[0]
    player = members_of(first.player)[0]
    said = Said(text="A phone took back {0}'s entry", players=(player,))
    taking_back = Correct("drop", number, said=said)
    if _loses_nothing(session, taking_back):
        return replace(own, undo=taking_back)
    typed = [move for move in entry.answers if isinstance(move, HeldDie) or not move.via]
    dice = [
        move.die if isinstance(move, HeldDie) else move.dice[0] for move in typed if _rolls(move)
    ]
    counts: list[int] = []

    def count_dice(count: int, _sides: int, _whose: str) -> Faces:
        counts.append(count)
        return (1,) * count

    if dice:
        with suppress(Refusal):
            correction = fix_die(session.history.projection, player, dice[-1], count_dice, None)
            if correction.number == number:
                rolls = (AskedDice("New roll", dice[-1], counts[0]),)
                ask = Ask(("change", own.request), player, f"Change {own.name}", True, rolls)
                return replace(own, change=ask)
    return own


def _rolls(move: Move) -> bool:
    return isinstance(move, HeldDie) or bool(move.faces)


def _loses_nothing(session: OpenSession, correction: Correct) -> bool:
    """Whether every later answer would stand as it was given."""
    try:
        corrected = session.preview(correction).corrected
    except Refusal:
        return False
    assert corrected
    event = corrected.event
    return not (event.waiting or event.left_out or event.filled_in or event.missing)
