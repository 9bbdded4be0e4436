"""The log's list of corrections, which never quotes a note, a title or a ruling's reason."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from companion.engine.display.document import Block, Bullets, Heading, Paragraph
from companion.engine.entries.answers import Answers
from companion.engine.entries.new_match import New
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.session.correction_replies import assumed, correction_text
from companion.session.open_session import OpenSession
from companion.session.replies import answers_name, with_former_names
from events.corrections import Correction
from events.timeline import Step

_ABOUT = "The story above is the corrected one."


def blocks(session: OpenSession) -> list[Block]:
    steps = [step for step in session.history.timeline.done if isinstance(step.event, Correction)]
    everyone = with_former_names(session.table.snapshot(), steps)
    places = _places(session.history.timeline.done)
    items = [places[step.seq] + _item(step, everyone) for step in steps]
    return [Heading("Corrections"), Paragraph(_ABOUT), Bullets(items)] if items else []


def _places(steps: Sequence[Step[Entry]]) -> dict[int, str]:
    """By each correction's `seq`: the match that it was made in, as the log now numbers them."""
    # For each entry of the history as it stood, a token for its match, or None before the first.
    matches: list[object] = []
    made_in: dict[int, object] = {}
    for step in steps:
        stop = step.start + len(step.removed)
        starts = zip(step.removed, matches[step.start : stop], strict=True)
        old = [match for slot, match in starts if isinstance(slot.entry, New)]
        new = sum(isinstance(slot.entry, New) for slot in step.added)
        # Matches that a correction replays are the last of those that it replaces.
        tokens = iter(([object() for _ in range(new)] + old)[len(old) :])
        match, added = matches[step.start - 1] if step.start else None, []
        for slot in step.added:
            match = next(tokens) if isinstance(slot.entry, New) else match
            added.append(match)
        matches[step.start : stop] = added
        if isinstance(step.event, Correction) and not step.event.whole_match and matches:
            made_in[step.seq] = matches[min(step.event.number, len(matches)) - 1]
    numbers = {match: n for n, match in enumerate(dict.fromkeys(filter(None, matches)), 1)}
    named = {seq: f"Match {numbers[match]}: " for seq, match in made_in.items() if match in numbers}
    return defaultdict(str, named)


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
    given = (entry for entry in correction.resumes if isinstance(entry, Answers))
    consequences = {
        "Left out": _quoted(line(removed.get(q.number), q.text) for q in correction.left_out),
        "Taken for granted": assumed(correction),
        "Given afterwards": ", ".join(answers_name(entry, everyone) for entry in given),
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
