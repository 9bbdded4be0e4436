"""Tells a match for the exported log, in the game's own way if it has one."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from companion.engine.display.document import Block, Bullets, Heading, Quote
from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.display.story import Passage, closed
from companion.engine.display.styled import aside, strong
from companion.engine.entries.answers import Answers
from companion.engine.replay.snapshot import Snapshot
from companion.engine.views.log_lines import filled_in_turns, lines_of


def story_of(snapshots: Iterable[Snapshot], start: Snapshot, name: Names) -> Iterator[Block]:
    """The story of the match that begins at `start`, given the snapshot after each of its entries.

    Each item is a list of its own, so that nothing long is held. Writers join neighbouring lists.
    """
    if start.info and start.match and (story := start.info.spec.story(start.match.game, name)):
        return story.blocks(Passage(_interruptions(s, name), s.happenings) for s in snapshots)
    lines = (line for snapshot in snapshots for line in lines_of(snapshot, name))
    return map(block_of, _worth_telling(lines))


def _interruptions(snapshot: Snapshot, name: Names) -> list[Block]:
    """The notes and rulings that an entry made, and a turn that a correction filled in."""
    if isinstance(snapshot.entry, Answers):
        return []
    lines = [n for n in lines_of(snapshot, name) if n.kind in (LineKind.NOTE, LineKind.RULING)]
    return list(map(block_of, filled_in_turns(snapshot, name) + lines))


def block_of(line: LogLine) -> Block:
    if line.kind is LineKind.HEADING:
        return Heading(str(line.text), 3)
    if line.kind is LineKind.NOTE:
        return Quote(line.text)
    item = closed(line.text)
    if line.kind is LineKind.RULING:
        item = strong("GM ruling:") + " " + item
    return Bullets([item + " " + aside(line.figure) if line.figure else item])


def _worth_telling(lines: Iterable[LogLine]) -> Iterator[LogLine]:
    """Leaves out the set-up, which the log has told, and a last heading with nothing under it."""
    told = (line for line in lines if line.kind not in (LineKind.MATCH, LineKind.SETUP))
    for line, following in pairwise(chain(told, [None])):
        if line and (following or line.kind is not LineKind.HEADING):
            yield line
