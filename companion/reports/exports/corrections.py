"""The log's list of corrections, which never quotes a note, a title or a ruling's reason."""

import re
from collections.abc import Iterable

from companion.engine.display.document import Block, Bullets, Heading, Paragraph
from companion.engine.display.log import Names
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.session.correction_replies import assumed, correction_text
from companion.session.open_session import OpenSession
from companion.session.replies import with_former_names
from events.corrections import Correction
from events.timeline import Step

# A line that ends in the GM's own words. The group is what comes before them.
_WITH_REMARK = re.compile(r'(note|title|adjust (?:"[^"]*"|[^\s"])+ \S+ \S+) .+', re.DOTALL)
_ABOUT = "The story above is the corrected one."


def blocks(session: OpenSession) -> list[Block]:
    steps = [step for step in session.history.timeline.done if isinstance(step.event, Correction)]
    everyone = with_former_names(session.table.snapshot(), steps)
    items = [_item(step, everyone) for step in steps]
    return [Heading("Corrections"), Paragraph(_ABOUT), Bullets(items)] if items else []


def _without_remark(line: str) -> str:
    """Words that still stand are in the story, and any others were taken back."""
    found = _WITH_REMARK.fullmatch(line)
    return f"{found[1]} …" if found else line


def _item(step: Step[Entry], everyone: Snapshot) -> str:
    correction = step.event
    assert isinstance(correction, Correction)
    removed = dict(enumerate(step.removed, step.start + 1))
    waiting = correction.waiting_numbers(step.start + len(removed))
    consequences = {
        "Left out": _quoted(quotation.text for quotation in correction.left_out),
        "Assumed": assumed(correction),
        "Answered afresh": _quoted(entry.spell(everyone) for entry in correction.resumes if entry),
        "Set aside": _quoted(removed[n].entry.spell(everyone) for n in waiting if n in removed),
    }
    told = (f" {what}: {text}." for what, text in consequences.items() if text)
    return f"{_change(correction, everyone.roster.name)}.{''.join(told)}"


def _quoted(lines: Iterable[str]) -> str:
    return ", ".join(f"“{_without_remark(line)}”" for line in lines)


def _change(correction: "Correction[Entry]", name: Names) -> str:
    was, now = _without_remark(correction.was), _without_remark(correction.now)
    if was == now and correction.was != correction.now:
        return f"“{now}” was reworded (entry {correction.number})"
    return correction_text(correction.model_copy(update={"was": was, "now": now}), name)
