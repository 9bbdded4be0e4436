"""Works out a correction: changes one entry, and has each match that follows replayed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from companion.engine.commands import Correct
from companion.engine.corrections.replay import Replay
from companion.engine.corrections.respelling import reintroduced, replaced, respelt, respelt_term
from companion.engine.corrections.rewrite import Rewrite
from companion.engine.corrections.saying import of_numbered
from companion.engine.entries.answers import Answers
from companion.engine.entries.new_match import New
from companion.engine.input.command import Input
from companion.engine.replay.entry import Entry
from companion.engine.replay.projection import Projection, Splice, check_entry_number
from companion.engine.replay.snapshot import Snapshot
from companion.engine.views.log_lines import dropped
from companion.engine.views.table import next_answer
from companion.errors import Refusal
from events.corrections import Correction, Quotation


class Corrected(Struct, frozen=True):
    event: Correction[Entry]
    splice: Splice
    # The entries that are set aside, and the snapshot at which an answer is missing.
    set_aside: list[Quotation]
    stopped_at: Snapshot | None
    # A side for each turn that it has missed.
    missed: list[str]
    # How many throws have gone to other players.
    changed_hands: int
    # What the reply should say about how the new entry was read.
    remarks: tuple[str, ...]


def asked_for(correction: Correction[Entry]) -> Correct:
    """The command that a stored correction was made by, without its resumes."""
    has_entry = correction.action != "drop" and not correction.patches
    return Correct(
        correction.action,
        correction.number,
        correction.edits[0].entry if has_entry else None,
        patches=correction.patches,
        whole_match=correction.whole_match,
        said=correction.said,
    )


def correct(command: Correct, old: Projection, resumes: Sequence[Entry | Input] = ()) -> Corrected:
    """Work out `command` on the history `old`, which is left as it is.

    `resumes` are the answers that have since been given to its missing questions.
    """
    check_entry_number(command.number, len(old))
    rewrite = Rewrite(old, command.number, command.patches)
    event = _make_change(command, rewrite)
    remarks = tuple(rewrite.now.remarks) if command.entry else ()
    replay = Replay(rewrite, resumes)
    if command.whole_match:
        _drop_rest_of_match(replay, old.match_from(command.number)[1:])
    _replay_what_follows(replay, old.at(command.number).number if command.whole_match else None)
    if replay.to_give:
        raise Refusal("No question is missing that answer")
    outcome = {
        "edits": rewrite.finish(),
        "waiting": _runs(replay.set_aside),
        "resumes": tuple(replay.given),
        "left_out": (*replay.left_out, *_newly_dropped(rewrite)),
        "filled_in": tuple(replay.filled_in),
        "missing": replay.missing,
    }
    return Corrected(
        event=event.model_copy(update=outcome),
        splice=Splice(rewrite.new, rewrite.cursor),
        set_aside=list(map(rewrite.quote, sorted(replay.set_aside))),
        stopped_at=replay.stopped_at,
        missed=replay.missed,
        changed_hands=replay.changed_hands,
        remarks=remarks,
    )


def _make_change(command: Correct, rewrite: Rewrite) -> Correction[Entry]:
    """Make the change that was asked for, and return its event, which has no outcome yet."""
    number, before = command.number, rewrite.now
    old = None if command.action == "insert" else rewrite.old.entries[number - 1]
    entry, replaced_ids = None, {}
    if command.action == "drop":
        rewrite.remove_before(number + 1)
    elif command.entry and old is None:
        entry = rewrite.insert(command.entry)
    elif command.entry and old:  # Patches are made as their entries are replayed.
        entry = rewrite.replace(number, command.entry)
        _check_whole(old, before, rewrite.now, number)
        ids = respelt(rewrite.old, number, entry, rewrite.now)
        rewrite.respell(ids, respelt_term(old, entry, before))
        if entry.players_named():
            replaced_ids = replaced(rewrite.old, number, rewrite.now, ids)
    return Correction(
        action=command.action,
        number=number,
        was=rewrite.quote(number).text if old else "",
        now=entry.spell(before) if entry else "",
        replaced=tuple(replaced_ids.items()),
        edits=(),
        patches=command.patches,
        whole_match=command.whole_match,
        said=command.said or of_numbered(command.action, old, entry, before),
    )


def _check_whole(old: Entry, before: Snapshot, after: Snapshot, number: int) -> None:
    """Refuse a replacement that gives only some of the dice of a question that `old` answered."""
    if not (isinstance(old, Answers) and old.given and before.match and after.match):
        return
    was, now = before.match, after.match
    still_asked = (before.turn_serial, was.answered) == (after.turn_serial, now.answered)
    if still_asked and now.question and 0 < len(now.places()) < len(now.question.dice):
        whose = f"{next_answer(after)}, which takes {len(now.question.dice)} dice"
        raise Refusal(f"Entry {number} is {whose}: give them all. To mend one die, begin fix NAME")


def _drop_rest_of_match(replay: Replay, numbers: range) -> None:
    """What is no part of the match stays."""
    rewrite = replay.rewrite
    for number in numbers:
        entry, before = rewrite.old.entries[number - 1], rewrite.old.at(number - 1)
        kept = entry.without_its_match(before) if entry.belongs_to_match(before) else entry
        if kept and not rewrite.carry(number, kept):
            replay.left_out.append(rewrite.quote(number))
        rewrite.remove_before(number + 1)


def _replay_what_follows(replay: Replay, dropped_match: int | None) -> None:
    """It stops at a later match that starts as it did before, since the rest must then stand."""
    rewrite, old = replay.rewrite, replay.rewrite.old
    while (number := rewrite.cursor) <= len(old):
        entry = old.entries[number - 1]
        if not isinstance(entry, New):
            replay.rest_of_match(old.match_from(number))
            continue
        # A rematch of a match that has gone keeps its own players and options.
        orphaned = old.at(number - 1).number == dropped_match or rewrite.now.info is None
        rewrite.carry(number, entry.written_out() if orphaned else entry)
        rewrite.respell(reintroduced(entry, old.at(number), rewrite.now), {})
        if rewrite.now.same_state_for_later_matches(old.at(number)):
            return


def _newly_dropped(rewrite: Rewrite) -> Iterator[Quotation]:
    """The held dice that the new history drops, but for those that the old one dropped too."""
    snapshots = (
        rewrite.old.between(rewrite.new.start, rewrite.cursor - 1) if rewrite.dropped else ()
    )
    before = Counter((die.die, die.face) for one in snapshots for die, _ in dropped(one, str))
    for die, quotation in rewrite.dropped:
        before[die.die, die.face] -= 1
        if before[die.die, die.face] < 0:
            yield quotation


def _runs(numbers: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """The first and last of each run of consecutive numbers."""
    by_offset = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in run] for _, run in by_offset)
    return tuple((run[0], run[-1]) for run in runs)
