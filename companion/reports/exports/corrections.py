"""The log's list of corrections, which never quotes a note, a title or a ruling's reason."""

from collections.abc import Iterable

from companion.engine.display.document import Block, Bullets, Heading, Paragraph
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.session.correction_replies import assumed, correction_text
from companion.session.open_session import OpenSession
from companion.session.replies import with_former_names
from events.corrections import Correction
from events.timeline import Step

_ABOUT = "The story above is the corrected one."


def blocks(session: OpenSession) -> list[Block]:
    steps = [step for step in session.history.timeline.done if isinstance(step.event, Correction)]
    everyone = with_former_names(session.table.snapshot(), steps)
    items = [_item(step, everyone) for step in steps]
    return [Heading("Corrections"), Paragraph(_ABOUT), Bullets(items)] if items else []


def _item(step: Step[Entry], everyone: Snapshot) -> str:
    """Words that still stand are in the story, and any others were taken back."""
    correction = step.event
    assert isinstance(correction, Correction)
    removed = {number: slot.entry for number, slot in enumerate(step.removed, step.start + 1)}

    def line(entry: Entry | None, as_stored: str) -> str:
        private = entry and entry.without_remarks()
        return private.spell(everyone) if private and private != entry else as_stored

    aside = (
        removed[n] for n in correction.set_aside_numbers(step.start + len(removed)) if n in removed
    )
    consequences = {
        "Left out": _quoted(line(removed.get(q.number), q.text) for q in correction.left_out),
        "Assumed": assumed(correction),
        "Answered afresh": _quoted(entry.spell(everyone) for entry in correction.resumes if entry),
        "Set aside": _quoted(entry.without_remarks().spell(everyone) for entry in aside),
    }
    was = line(removed.get(correction.number), correction.was)
    now = line(correction.edits[0].entry, correction.now)
    change = correction_text(
        correction.model_copy(update={"was": was, "now": now}), everyone.roster.name
    )
    if was == now and correction.was != correction.now:
        change = f"“{now}” was reworded (entry {correction.number})"
    told = (f" {what}: {text}." for what, text in consequences.items() if text)
    return f"{change}.{''.join(told)}"


def _quoted(lines: Iterable[str]) -> str:
    return ", ".join(f"“{line}”" for line in lines)
