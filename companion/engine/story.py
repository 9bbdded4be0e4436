"""How the exported log tells a match: more briefly than the screen, with no die left out."""

from collections.abc import Iterable, Iterator

from companion.engine.answers import Answers
from companion.engine.document import Block, Bullets, Heading, Quote
from companion.engine.log import Kind, Line, Names
from companion.engine.snapshot import Snapshot
from companion.engine.styled import Prose, aside, strong
from companion.engine.views import filled_in_turns, lines_of


class Story:
    """Any game's story: an item for each line of the screen's log. A game may tell it better.

    Each item is a list of its own, so that nothing long is held. Writers join neighbouring lists.
    """

    def __init__(self, name: Names) -> None:
        self.name = name

    def blocks(self, snapshots: Iterable[Snapshot]) -> Iterator[Block]:
        lines = (line for snapshot in snapshots for line in lines_of(snapshot, self.name))
        return map(block_of, _worth_telling(lines))

    def interruptions(self, snapshot: Snapshot) -> list[Block]:
        """The notes and rulings that an entry made, and a turn that a correction filled in."""
        if isinstance(snapshot.entry, Answers):
            return []
        lines = [n for n in lines_of(snapshot, self.name) if n.kind in (Kind.NOTE, Kind.RULING)]
        return list(map(block_of, filled_in_turns(snapshot, self.name) + lines))


def block_of(line: Line) -> Block:
    if line.kind is Kind.HEADING:
        return Heading(str(line.text), 3)
    if line.kind is Kind.NOTE:
        return Quote(line.text)
    item = closed(line.text)
    if line.kind is Kind.RULING:
        item = strong("GM ruling:") + " " + item
    return Bullets([item + " " + aside(line.figure) if line.figure else item])


def closed(text: Prose) -> Prose:
    """With a full stop."""
    return text if str(text).endswith(".") else text + "."


def _worth_telling(lines: Iterable[Line]) -> Iterator[Line]:
    """A half step is told only if play stopped there, and a heading only if something follows."""
    since_play: list[Line] = []
    for line in lines:
        if line.kind in (Kind.PLAY, Kind.MOMENT):
            yield from (held for held in since_play if held.kind is not Kind.PENDING)
            yield line
            since_play = []
        elif line.kind not in (Kind.MATCH, Kind.SETUP):
            since_play.append(line)
    ends_in_heading = since_play and since_play[-1].kind is Kind.HEADING
    yield from since_play[:-1] if ends_in_heading else since_play
