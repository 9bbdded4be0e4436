"""Says what a step does: for the read-back before Enter, and the reply after it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

from companion.engine.corrections.corrector import Corrected
from companion.engine.display.log import LineKind, LogLine, Names, result_text
from companion.engine.entries.answers import Answers
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.game import Game
from companion.engine.rules.sides import members_of, side_id
from companion.engine.views.log_lines import lines_of
from companion.engine.views.table import next_answer
from companion.session.plan import Plan
from companion.text import clip, count
from events.corrections import Correction, Quotation
from events.timeline import Step, Undone

_MOST_STEPS_NAMED = 4


def step_name(step: Step[Entry], snapshot: Snapshot) -> str:
    """A step in a few words, such as "Ann's 4 4 2", with players called as in `snapshot`."""
    if isinstance(step.event, Correction):
        return f"{step.event.action} {step.event.number} {step.event.now}".strip()
    entry = step.added[0].entry
    given = [a for a in entry.given if not a.via] if isinstance(entry, Answers) else []
    if len({answer.player for answer in given}) != 1:
        return entry.spell(snapshot)
    first = given[0]
    picks = first.key in snapshot.catalog.picks
    whose = first.key if picks else f"{snapshot.roster.name(first.player)}'s"
    return f"{whose} {entry.spell(snapshot)}"


def with_former_names(snapshot: Snapshot, steps: Iterable[Step[Entry]]) -> Snapshot:
    """`snapshot`, knowing also the names that corrections among `steps` took out or put in.

    It is for spelling entries from before those corrections, which would otherwise show an id.
    """
    known = copy(snapshot)
    for step in steps:
        for slot in (*step.removed, *step.added) if isinstance(step.event, Correction) else ():
            known.roster = known.roster.with_names(slot.entry.players_named())
    return known


def correction_text(correction: Correction[Entry]) -> str:
    number, was, now = correction.number, clip(correction.was, 80), clip(correction.now, 80)
    if correction.action == "fix" and correction.was == correction.now:
        return f"Entry {number} stays “{was}”"
    return {
        "fix": f"Entry {number} changed from “{was}” to “{now}”",
        "drop": f"Entry {number} dropped: “{was}”",
        "insert": f"“{now}” inserted as entry {number}",
    }[correction.action]


def reply_to(plan: Plan, *, done: bool = True) -> list[LogLine]:
    """What `plan` has done or, if it is not `done`, what it would do."""
    if not plan.corrected and not plan.is_entry:
        return _undo_or_redo(plan, done=done)
    name = plan.last.roster.name
    lines = _correction(plan, plan.corrected) if plan.corrected else lines_of(plan.last, name)
    lines += [LogLine(remark, LineKind.ASIDE) for remark in dict.fromkeys(plan.remarks)]
    if plan.stops_waiting:
        many = count(plan.stops_waiting, "entry", "entries")
        lines.append(
            LogLine(f"This ends the wait of {many} set aside: undo, to resume", LineKind.WARNING)
        )
    return lines


def quoted_entries(quotations: Iterable[Quotation]) -> str:
    return ", ".join(f"{quotation.number} “{quotation.text}”" for quotation in quotations)


def _undo_or_redo(plan: Plan, *, done: bool) -> list[LogLine]:
    if isinstance(plan.event, Undone):
        verb = "Took back" if done else "Undo"
    else:
        verb = "Brought back" if done else "Redo"
    # A name that an undone step introduced is known only before the undo.
    known = with_former_names(
        plan.before if isinstance(plan.event, Undone) else plan.last, plan.steps
    )
    named = [clip(step_name(step, known)) for step in plan.steps[:_MOST_STEPS_NAMED]]
    if len(plan.steps) > _MOST_STEPS_NAMED:
        named.append("…")
    many = f" {len(plan.steps)} steps" if len(plan.steps) > 1 else ""
    return [LogLine(f"{verb}{many}: {', '.join(named)}")]


def _correction(plan: Plan, corrected: Corrected) -> list[LogLine]:
    event, name = corrected.event, _names_across(plan, corrected)
    opening = correction_text(event) if isinstance(plan.event, Correction) else "Resumed"
    lines = [
        LogLine(opening, LineKind.RULING),
        *map(LogLine, [*_changes(plan, name)] or ["No figure changes"]),
    ]
    for side, turns in Counter(corrected.missed).items():
        missed = f"{name(side)} missed {'a turn' if turns == 1 else count(turns, 'turn')}"
        lines.append(LogLine(f"{missed}: play had gone on without them", LineKind.WARNING))
    if event.left_out:
        lines.append(LogLine(f"Left out: {quoted_entries(event.left_out)}", LineKind.WARNING))
    if event.filled_in:
        lines.append(LogLine(f"Filled in: {', '.join(event.filled_in)}"))
    many, texts = (
        count(len(corrected.set_aside), "entry", "entries"),
        quoted_entries(corrected.set_aside),
    )
    if stop := corrected.stopped_at:
        asked = f"Missing in match {stop.number}: {next_answer(stop)}, with {many} behind it"
        lines.append(LogLine(f"{asked}. Give it with: resume ANSWER", LineKind.PENDING))
    elif corrected.set_aside:
        advice = "resume brings them back, and undo restores all"
        lines.append(LogLine(f"{many} set aside ({advice}): {texts}", LineKind.WARNING))
    return lines


def _names_across(plan: Plan, corrected: Corrected) -> Names:
    """Names for the ids on both sides of a correction. A respelt player has their new name."""
    replaced, before, after = dict(corrected.event.replaced), plan.before.roster, plan.last.roster

    def player(id: str) -> str:
        id = id if id in after.players else replaced.get(id, id)
        return after.name(id) if id in after.players else before.name(id)

    return lambda side: side_id(map(player, members_of(side)))


def _changes(plan: Plan, name: Names) -> Iterator[str]:
    segment = plan.splice.segment
    finals = [final for final in (*segment.finals, segment.last) if final.info]
    if len(plan.old_finals) != len(finals):
        yield f"The session now has {count(plan.last.number, 'match', 'matches')}"
        return
    for was, now in zip(plan.old_finals, finals, strict=True):
        assert was.match and now.match and now.info
        old, new = was.match.game, now.match.game
        found = list(now.info.spec.differences(old, new, name)) if type(old) is type(new) else []
        if (old.over, _result(old, name)) != (new.over, _result(new, name)):
            result = _result(new, name) if new.over else "play goes on"
            found.append(f"result: {_result(old, name)} → {result}")
        if found:
            label = f"Match {now.number}: " if now.number != plan.last.number else ""
            yield label + ", ".join(found)


def _result(game: Game[Any], name: Names) -> str:
    return str(result_text(game.winners, name)) if game.winners else "no winner"
