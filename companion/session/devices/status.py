"""The line that a phone shows about itself, worked out afresh so that it is never out of date."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from companion.engine.display.board import Board
from companion.engine.display.log import faces_text
from companion.engine.entries.answers import Answers
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.happenings import Dropped
from companion.engine.rules.sides import members_of
from companion.session.devices.own_entries import origin_of
from companion.session.open_session import OpenSession
from companion.session.replies import answers_name, step_name
from events.corrections import Correction, Resumed
from events.timeline import Redone, Undone

# How many steps are searched for a phone's own.
_LOOK_BACK = 16


class Status(Struct, frozen=True):
    text: str = ""
    kind: Literal["", "done", "notice"] = ""


def change_notice(session: OpenSession) -> str:
    """What the last step did, if it was an undo, a redo or a correction.

    Only play is named. A note that was taken back is nobody's business.
    """
    event, timeline = session.history.last_event, session.history.timeline
    if isinstance(event, Undone):
        verb, step = "Taken back", timeline.undone[-1] if timeline.undone else None
    elif isinstance(event, Redone | Correction | Resumed):
        verb, step = "Brought back" if isinstance(event, Redone) else "Corrected", timeline.done[-1]
    else:
        return ""
    made = step and step.event
    if step and (isinstance(made, Answers) or (isinstance(made, Correction) and made.said)):
        is_fix = isinstance(made, Correction) and verb != "Corrected"
        return f"{verb}: {'the fix that ' * is_fix}{step_name(step, session.table.snapshot())}"
    return f"{verb}: an earlier entry"


def status_of(session: OpenSession, board: Board, device: str, seats: Collection[str]) -> Status:
    if not seats:
        return Status()
    done = session.history.timeline.done
    last = done[-1] if done and done[-1].seq == session.history.seq else None
    if last and origin_of(last.event, device, seats) and isinstance(last.event, Correction):
        return Status(f"✓ {step_name(last, session.table.snapshot())}", "done")
    if notice := change_notice(session):
        return Status(notice, "notice")
    if last and isinstance(last.event, Answers) and not last.event.by:
        given = (move.player for move in last.event.given if not move.is_automatic)
        if any(player in seats for side in given for player in members_of(side)):
            name = answers_name(last.event, session.table.snapshot())
            return Status(f"The GM entered {name}")
    return _of_own_entry(session, board, device, seats) or _of_place(board, seats)


def _of_own_entry(
    session: OpenSession, board: Board, device: str, seats: Collection[str]
) -> Status | None:
    """What has become of the phone's last entry, for as long as that is news."""
    steps, now = session.history.timeline.done[-_LOOK_BACK:], session.table.snapshot()
    step = next((one for one in reversed(steps) if origin_of(one.event, device, seats)), None)
    if (
        step is None
        or step.seq < session.history.last_rewind
        or not isinstance(step.event, Answers)
    ):
        return None
    entry, made_at = step.event, session.table.snapshot(step.start + 1)
    is_last = step.seq == session.history.seq
    if made_at.number != now.number or made_at.turn_serial < now.turn_serial - 1:
        return None
    held = [move for move in entry.answers if isinstance(move, HeldDie)]
    if held := [die for die in held if die in made_at.latest.checkpoint.hand]:
        return _of_early_dice(session, held, step.start + 1)
    is_asked = any(player in seats for player in board.asked)
    if is_last or (not is_asked and made_at.turn_serial == now.turn_serial):
        return Status(f"✓ {answers_name(entry, now)} entered", "done")
    return None


def _of_early_dice(session: OpenSession, dice: list[HeldDie], number: int) -> Status:
    faces = faces_text(tuple(die.face for die in dice))
    for later in session.table.snapshots(number + 1):
        if any(isinstance(one, Dropped) and dice[0] in one.dice for one in later.happenings):
            return Status(f"Your {faces} was not needed", "notice")
        if dice[0] not in later.latest.checkpoint.hand:
            return Status(f"✓ Your {faces} counted", "done")
    return Status(f"✓ Your {faces} is in, and waits until it is needed", "done")


def _of_place(board: Board, seats: Collection[str]) -> Status:
    own = [seat for seat in board.seats if any(member.id in seats for member in seat.members)]
    if board.over or not board.seats:
        return Status("The GM starts the next match.")
    if not own:
        return Status("You are not in this match. The GM can bring you in, now or for the next.")
    if all(seat.role == "out" for seat in own):
        return Status("You are out of this match.")
    is_asked = any(player in seats for player in board.asked)
    return Status("" if is_asked or board.takes_figure else "Your dice appear here on your turn.")
