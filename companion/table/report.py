"""Says what a step does: for the read-back before Enter, and the reply after it."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import cast

from companion.entries import Answers, Correction, Entry
from companion.projection.play import Frame
from companion.projection.roster import Roster
from companion.projection.state import PICKS, figures
from companion.rules.match import Game
from companion.rules.well.game import Well
from companion.story.line import Kind, Line, plain
from companion.story.log import ending, lines_of
from companion.story.phrase import phrase
from companion.story.wording import Names
from companion.table.ledger import Ledger
from companion.table.plan import Plan
from companion.text import clip, count, signed
from events.timeline import Redo, Step, Timeline, Undo


def step_name(step: Step[Entry], roster: Roster) -> str:
    """A step in a few words, such as "Ann's 4 4 2"."""
    if isinstance(step.event, Correction):
        return f"{step.event.action} {step.event.number} {step.event.now}".strip()
    entry = step.added[0].entry
    if not isinstance(entry, Answers) or len({answer.player for answer in entry.answers}) > 1:
        return phrase(entry, roster)
    first = entry.answers[0]
    whose = first.key if first.key in PICKS else f"{roster.name(first.player)}'s"
    return f"{whose} {phrase(entry, roster)}"


def recap(ledger: Ledger) -> str:
    """What someone who comes back to a session wants to know first."""
    if not ledger.timeline.done:
        return ""
    steps, roster = ledger.timeline.done[-3:], ledger.frames[-1].roster
    when = datetime.fromisoformat(steps[-1].at).astimezone()
    last = ", then ".join(clip(step_name(step, roster), 24) for step in steps)
    entries = count(len(ledger.history), "entry", "entries")
    return f"Resumed after {entries}, from {when.day} {when:%b %H:%M}. Last: {last}"


def correction_text(correction: Correction) -> str:
    number, was, now = correction.number, clip(correction.was, 80), clip(correction.now, 80)
    return {
        "fix": f"Entry {number} changed from “{was}” to “{now}”",
        "drop": f"Entry {number} dropped: “{was}”",
        "insert": f"“{now}” inserted as entry {number}",
    }[correction.action]


def report(plan: Plan, timeline: Timeline[Entry], *, done: bool) -> list[Line]:
    """`done` says whether `timeline` has taken the plan in yet."""
    event, roster = plan.event, plan.last.roster
    if isinstance(event, Correction):
        changes = [Line(change) for change in _changes(plan)] or [Line("No figure changes")]
        lines = [Line(correction_text(event), Kind.RULING), *changes]
        if event.set_aside:
            many = count(len(event.set_aside), "entry", "entries")
            texts = ", ".join(f"{entry.number} “{entry.text}”" for entry in event.set_aside)
            lines.append(Line(f"{many} set aside (undo restores): {texts}", Kind.WARNING))
        return lines
    if isinstance(event, Undo | Redo):
        back = isinstance(event, Undo)
        steps = (timeline.undone if back == done else timeline.done)[-event.steps :]
        verb = ("Took back" if back else "Brought back") if done else event.type.capitalize()
        named = [clip(step_name(step, roster)) for step in (steps if done else steps[::-1])]
        many = f" {len(steps)} steps" if len(steps) > 1 else ""
        return [Line(f"{verb}{many}: {', '.join(named[:4])}{', …' * (len(named) > 4)}")]
    return lines_of(cast(Entry, event), plan.last, roster)


def _finals(base: Frame, frames: Sequence[Frame]) -> list[Frame]:
    return [frame for frame in {f.number: f for f in (base, *frames)}.values() if frame.mark]


def _changes(plan: Plan) -> Iterator[str]:
    old, new = _finals(plan.base, plan.replaced), _finals(plan.base, plan.frames)
    if len(old) != len(new):
        yield f"The session now has {count(plan.last.number, 'match', 'matches')}"
        return
    for was, now in zip(old, new, strict=True):
        before, after = was.resume(), now.resume()
        assert before and after
        if found := list(_differences(before.game, after.game, plan.last.roster.name)):
            label = f"Match {now.number}: " if now.number != plan.last.number else ""
            yield label + ", ".join(found)


def _differences(old: Game, new: Game, name: Names) -> Iterator[str]:
    unit, before = "chips" if isinstance(new, Well) else "HP", figures(old)
    for id, figure in figures(new).items():
        if before.get(id) != figure:
            yield f"{name(id)} {before.get(id, '–')} → {figure} {unit}"
    if isinstance(old, Well) and isinstance(new, Well):
        if old.pot != new.pot:
            yield f"pot {old.pot} → {new.pot}"
        if old.number > 1 or new.number > 1:
            for id, net in new.net.items():
                if old.net.get(id, 0) != net:
                    yield f"{name(id)}'s net {signed(old.net.get(id, 0))} → {signed(net)}"
    if (old.over, old.winners) != (new.over, new.winners):
        was, now = (
            plain(ending(game.winners, name)) if game.winners else "no winner"
            for game in (old, new)
        )
        yield f"result: {was} → {now if new.over else 'play goes on'}"
