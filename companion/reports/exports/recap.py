"""The night in a message that is short enough for any chat."""

import re
from collections.abc import Iterator
from datetime import tzinfo

from msgspec import Struct

from companion.engine.display.direction import isolate_remark, isolate_words
from companion.engine.display.document import Block, Bullets, Heading, Paragraph
from companion.reports.exports.night_log import DAMAGED, when_played
from companion.reports.record.standings import Standings
from companion.session.open_session import OpenSession
from companion.text import clip, count, printable, signed

# In UTF-16 units, as chats count. It leaves room for the line that ends a saved recap.
LONGEST = 1950
_LONGEST_TITLE, _LONGEST_ITEM = 100, 240
# A zero-width space here breaks up @name, <!channel>, <#room> and [text](link).
_LIVE = re.compile(r"(?<=[@＠])|(?<=<)(?=[!#])|(?<=\])(?=\()")


class Section(Struct, frozen=True):
    title: str
    items: list[str]


def text(session: OpenSession, zone: tzinfo | None = None) -> str:
    return as_text(blocks(session, zone))


def pieces(session: OpenSession, zone: tzinfo | None = None) -> Iterator[str]:
    yield f"{text(session, zone)}\n\n"


def blocks(session: OpenSession, zone: tzinfo | None = None) -> list[Block]:
    """All of the night if it fits, then without how each match went, then as much as will fit."""
    # The star keeps a title that begins with a slash from being a chat's command.
    opening = [f"★ {isolate_remark(_inert(session.title, _LONGEST_TITLE))}"]
    standings = Standings.of(session)
    opening.append(when_played(session, zone) if standings.matches else "No match was played.")
    if session.file.damage:
        opening.append(DAMAGED)
    head: list[Block] = [Paragraph(" · ".join(opening))]
    sections = _sections(session, standings, courses=True)
    whole = head + _page(sections, [len(section.items) for section in sections])
    if _fits(whole):
        return whole
    return _as_much_as_fits(head, _sections(session, standings, courses=False))


def _sections(session: OpenSession, standings: Standings, *, courses: bool) -> list[Section]:
    results = [
        f"{match.label}: {match.outcome}. {match.course if courses else ''}"
        for match in standings.matches
    ]
    owed, players = standings.owed(), []
    finished = "" if standings.all_over else "finished "
    for row in standings.rows():
        played = count(row.played, f"{finished}match", f"{finished}matches")
        figures = [f"won {row.won} of {played}" if row.played else "no finished match"]
        if owed:
            figures.append(f"winnings {signed(row.net)}")
        for heading, tally in standings.tallies.items():
            if row.name in tally:
                figures.append(f"{heading.lower()} {tally[row.name]}")
        players.append(f"{row.name}: {', '.join(figures)}")
    sections = {
        "Results": results,
        "Standings": players,
        "Settling up": owed,
        "Paid": standings.payments,
        "Highlights": standings.highlights(),
    }
    return [
        Section(title, [_inert(item.rstrip(), _LONGEST_ITEM) for item in items])
        for title, items in sections.items()
        if items
    ]


def _as_much_as_fits(head: list[Block], sections: list[Section]) -> list[Block]:
    """The sections take turns to add an item, so that a long one crowds out no other."""
    shown, growing = [0] * len(sections), list(range(len(sections)))
    while growing:
        place = growing.pop(0)
        shown[place] += 1
        if not _fits(head + _page(sections, shown)):
            shown[place] -= 1
        elif shown[place] < len(sections[place].items):
            growing.append(place)
    return head + _page(sections, shown)


def _page(sections: list[Section], shown: list[int]) -> list[Block]:
    page: list[Block] = []
    for section, number in zip(sections, shown, strict=True):
        hidden = len(section.items) - number
        rest = [f"… and {hidden:,} more"] if hidden else []
        page += [Heading(section.title, 3), Bullets(section.items[:number] + rest)]
    return page


def _inert(text: str, longest: int) -> str:
    return _LIVE.sub("\u200b", clip(printable(text), longest))


def as_text(page: list[Block]) -> str:
    lines = []
    for block in page:
        match block:
            case Heading(title):
                lines += ["", title]
            case Bullets(items):
                lines += [f"• {item}" for item in items]
            case Paragraph(prose):
                lines.append(str(prose))
    return "\n".join(map(isolate_words, lines))


def _fits(page: list[Block]) -> bool:
    return len(as_text(page).encode("utf-16-le")) <= 2 * LONGEST
