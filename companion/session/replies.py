"""Says what a step does: for the read-back before Enter, and the reply after it."""

from __future__ import annotations

from collections.abc import Iterable

from companion.engine.corrections.saying import worded
from companion.engine.display.direction import isolate_name
from companion.engine.display.log import LineKind, LogLine, faces_text
from companion.engine.entries.answers import Answers
from companion.engine.entries.new_match import New
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.question import PASS
from companion.engine.views.log_lines import lines_of
from companion.session.correction_replies import NO_CHANGE, correction_reply
from companion.session.plan import Plan
from companion.text import clip, count
from events.corrections import Correction
from events.timeline import Step, Undone

_MOST_STEPS_NAMED = 4
_ROOM_FOR_STEPS = 140


def step_name(step: Step[Entry], snapshot: Snapshot) -> str:
    """A step in a few words, such as "Ann's 4 4 2", with players called as in `snapshot`."""
    if isinstance(step.event, Correction):
        if step.event.said:
            return worded(step.event.said, snapshot.roster.name)
        return f"{step.event.action} {step.event.number} {step.event.now}".strip()
    entry = step.added[0].entry
    if isinstance(entry, New):
        return "the match's start"
    return answers_name(entry, snapshot) if isinstance(entry, Answers) else entry.spell(snapshot)


def answers_name(entry: Answers, snapshot: Snapshot) -> str:
    """Such as "Ann's Flameburst 3 7", with each ability as it is printed."""
    name, parts, speaker = snapshot.roster.name, [], ""
    typed = [move for move in entry.answers if isinstance(move, HeldDie) or not move.via]
    for move in typed or entry.answers[:1]:
        if isinstance(move, HeldDie):
            said = f"{snapshot.offer_name(move.ability) or f'd{move.die}'} {move.face}"
        elif move.key in snapshot.catalog.picks:
            parts.append(f"{move.key} {name(move.word)}")
            continue
        else:
            said = PASS if move.via == "pass" else faces_text(move.faces)
            said = said or snapshot.offer_name(move.word) or str(move.figure)
        if move.player and move.player != speaker:
            speaker = move.player
            parts.append(f"{name(speaker)}'s {said}")
        elif parts:
            parts[-1] += f" {said}"
        else:
            parts.append(said)
    return ", ".join(parts)


def with_former_names(snapshot: Snapshot, steps: Iterable[Step[Entry]]) -> Snapshot:
    """`snapshot`, knowing also the names that corrections among `steps` took out or put in.

    It is for spelling entries from before those corrections, which would otherwise show an id.
    """
    corrections = (step for step in steps if isinstance(step.event, Correction))
    slots = (slot for step in corrections for slot in (*step.removed, *step.added))
    return snapshot.knowing(name for slot in slots for name in slot.entry.players_named())


def reply_to(plan: Plan, *, done: bool = True) -> list[LogLine]:
    """What `plan` has done or, if it is not `done`, what it would do."""
    plain = [LogLine(f"“{plan.plain}”", LineKind.PLAIN)] if plan.plain else []
    if not plan.corrected and not plan.is_entry:
        return plain + _undo_or_redo(plan, done=done)

    def name(id: str) -> str:
        return isolate_name(plan.last.roster.name(id))

    lines = correction_reply(plan, plan.corrected) if plan.corrected else lines_of(plan.last, name)
    if plan.midway:
        lines = [line for line in (*reply_to(plan.midway), *lines) if str(line) != NO_CHANGE]
    lines += [LogLine(remark, LineKind.ASIDE) for remark in dict.fromkeys(plan.remarks)]
    if plan.leaves_out:
        many = count(plan.leaves_out, "entry", "entries")
        lines.append(
            LogLine(f"This leaves out {many} set aside: undo, to resume", LineKind.WARNING)
        )
    return plain + lines


def _undo_or_redo(plan: Plan, *, done: bool) -> list[LogLine]:
    if isinstance(plan.event, Undone):
        verb = "Took back" if done else "Undo"
    else:
        verb = "Brought back" if done else "Redo"
    # A name that an undone step introduced is known only before the undo.
    known = with_former_names(
        plan.before if isinstance(plan.event, Undone) else plan.last, plan.steps
    )
    shown = plan.steps[:_MOST_STEPS_NAMED]
    named = [clip(step_name(step, known), _ROOM_FOR_STEPS // len(shown)) for step in shown]
    if len(plan.steps) > _MOST_STEPS_NAMED:
        named.append("…")
    many = f" {len(plan.steps)} steps" if len(plan.steps) > 1 else ""
    return [LogLine(f"{verb}{many}: {', '.join(named)}")]
