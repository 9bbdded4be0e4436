"""Says what a correction does: who wins now, what was changed, the figures, and what was lost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from companion.engine.corrections.corrector import Corrected
from companion.engine.corrections.saying import worded
from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.sides import members_of, side_id, verb_for
from companion.engine.views.table import next_answer
from companion.session.plan import Plan
from companion.text import clip, count, listed, sentence
from events.corrections import Correction, Quotation

NO_CHANGE = "No score changes"


def correction_text(correction: Correction[Entry], name: Names) -> str:
    """What was asked for."""
    if correction.said:
        return worded(correction.said, name)
    number, was, now = correction.number, clip(correction.was, 80), clip(correction.now, 80)
    if correction.action == "fix" and correction.was == correction.now:
        return f"“{was}” stays (entry {number})"
    return {
        "fix": f"“{was}” was really “{now}” (entry {number})",
        "drop": f"“{was}” is taken out (entry {number})",
        "insert": f"“{now}” is put in (entry {number})",
    }[correction.action]


def quoted_entries(quotations: Iterable[Quotation]) -> str:
    return ", ".join(f"{quotation.number} “{quotation.text}”" for quotation in quotations)


def assumed(correction: Correction[Entry]) -> str:
    """What a correction took for granted, each thing once."""
    return ", ".join(dict.fromkeys(correction.filled_in))


def correction_reply(plan: Plan, corrected: Corrected) -> list[LogLine]:
    event, name = corrected.event, _names_across(plan, corrected)
    winners = [text for pair in plan.match_ends for text in _new_winners(*pair, plan, name)]
    if isinstance(plan.event, Correction):
        opening = correction_text(event, name)
    else:
        opening = "The fix goes on" if corrected.stopped_at else "The later rolls are put back"
    return [
        *(LogLine(text, LineKind.MOMENT) for text in winners),
        LogLine(opening, LineKind.RULING),
        *map(LogLine, _changes(plan, corrected, name)),
        *_consequences(corrected, name),
    ]


def _changes(plan: Plan, corrected: Corrected, name: Names) -> list[str]:
    """Until a missing answer is given, the figures are those of the past, and are not told."""
    if corrected.stopped_at:
        return []
    compared = plan.ends_since_correction or plan.match_ends
    figures = [text for pair in compared if (text := _figures(*pair, plan, name))]
    if plan.before.number != plan.last.number:
        figures.insert(0, f"The session now has {count(plan.last.number, 'match', 'matches')}")
    return figures or _no_change(plan, corrected)


def _no_change(plan: Plan, corrected: Corrected) -> list[str]:
    if plan.ends_since_correction:
        return ["Every figure is as it was before the fix"]
    # An ability that goes back into the turn under way has had no time to change a figure.
    added = any(not patch.count for patch in corrected.event.patches)
    this_turn = plan.splice.segment.base.turn_serial == plan.last.turn_serial
    return [] if added and this_turn else [NO_CHANGE]


def _consequences(corrected: Corrected, name: Names) -> Iterator[LogLine]:
    event = corrected.event
    for side, turns in Counter(corrected.missed).items():
        missed = f"{name(side)} missed {'a turn' if turns == 1 else count(turns, 'turn')}"
        yield LogLine(f"{missed}: play had gone on without them", LineKind.WARNING)
    if throws := corrected.changed_hands:
        others = "another player" if throws == 1 else "other players"
        yield LogLine(f"{count(throws, 'later throw')} went to {others}", LineKind.WARNING)
    if event.left_out:
        yield LogLine(f"Left out: {quoted_entries(event.left_out)}", LineKind.WARNING)
    if event.filled_in:
        yield LogLine(f"Assumed: {assumed(event)}")
    many = count(len(corrected.set_aside), "entry", "entries")
    if stop := corrected.stopped_at:
        asked = f"Missing in match {stop.number}: {next_answer(stop)}, with {many} behind it"
        yield LogLine(f"{asked}. Give it with: resume ANSWER", LineKind.PENDING)


def _names_across(plan: Plan, corrected: Corrected) -> Names:
    """Names for the ids on both sides of a correction. A respelt player has their new name."""
    replaced, before, after = dict(corrected.event.replaced), plan.before.roster, plan.last.roster

    def player(id: str) -> str:
        id = id if id in after.players else replaced.get(id, id)
        return after.name(id) if id in after.players else before.name(id)

    return lambda side: side_id(map(player, members_of(side)))


def _new_winners(was: Snapshot, now: Snapshot, plan: Plan, name: Names) -> Iterator[str]:
    """Such as "Eve wins game 1, not Ann"."""
    old, new = was.spec.winners(was.latest.game), now.spec.winners(now.latest.game)
    for what in {**new, **old}:
        before, after = (listed(map(name, won.get(what, ()))) for won in (old, new))
        if (what in old, before) == (what in new, after):
            continue
        label = what
        if now.number != plan.last.number:
            label = (
                f"match {now.number}" if what == "the match" else f"{what} of match {now.number}"
            )
        if after:
            verb = "share" if new[what][1:] else verb_for(new[what][0], "win")
            yield f"{after} now {verb} {label}" + (f", not {before}" if before else "")
        else:
            state = "has no winner" if what in new else "is not over"
            yield f"{sentence(label)} {state} after all" + (f": {before} had won" if before else "")


def _figures(was: Snapshot, now: Snapshot, plan: Plan, name: Names) -> str:
    old, new = was.latest.game, now.latest.game
    found = ", ".join(now.spec.differences(old, new, name)) if type(old) is type(new) else ""
    return f"Match {now.number}: {found}" if found and now.number != plan.last.number else found
