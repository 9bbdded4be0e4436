"""The table as a page of text: for `show`, plain-text play and the full sheets."""

from collections.abc import Sequence

from companion.story.board import Board, Offer, Seat, Sheet
from companion.story.document import Block, Grid, Heading, Paragraph
from companion.story.line import stressed
from companion.story.night import Chapter, debts, standings
from companion.story.wording import Names, face_range
from companion.text import count, signed


def offer_text(offer: Offer) -> str:
    detail = " ".join(filter(None, (offer.dice, offer.needs))) or offer.gist
    return f"{offer.word} ({detail})" if detail else offer.word


def prompt_text(board: Board) -> str:
    offers = ", ".join(map(offer_text, board.offers))
    return f"{board.headline}\n  {offers}" if offers else board.headline


def board_page(board: Board) -> list[Block]:
    if not board.seats:
        return []
    blocks: list[Block] = [Heading(f"{board.title} · {board.progress}")]
    if board.pot is not None:
        rows: list[tuple[str, ...]] = [
            (seat.name, face_range(seat.faces), str(seat.amount), signed(seat.net), seat.role)
            for seat in board.seats
        ]
        pot = Paragraph(f"Pot: {count(board.pot, 'chip')}")
        return [*blocks, Grid(("Player", "Faces", ">Chips", ">Net", ""), rows), pot]
    for seat in board.seats:
        blocks += _side(seat)
    return blocks


def _side(seat: Seat) -> list[Block]:
    about = (seat.name, f"{seat.amount}/{seat.start} HP", seat.role, f"own turn {seat.turns}")
    rows = [row for sheet in seat.sheets for row in _sheet(sheet)]
    return [Heading(" · ".join(filter(None, about)), 3), Grid(("", ""), rows)]


def _sheet(sheet: Sheet) -> list[tuple[str, ...]]:
    about = (sheet.build, f"Atk {sheet.atk}", f"Def {sheet.defence}", *sheet.conditions)
    skills = [
        (f"  {skill.id}", f"not available: {skill.reason}" if skill.reason else skill.when)
        for skill in sheet.skills
    ]
    return [(stressed(sheet.name), " · ".join(about)), *skills]


def standings_page(matches: Sequence[Chapter], name: Names) -> list[Block]:
    table = standings(matches)
    if not table:
        return []
    shown = 4 if any(chapter.net for chapter in matches) else 3
    rows = [(name(row.player), str(row.played), str(row.won), signed(row.net)) for row in table]
    headers = ("Player", ">Matches", ">Won", ">Net chips")
    blocks: list[Block] = [Heading("Standings"), Grid(headers[:shown], [r[:shown] for r in rows])]
    owed = [
        f"{name(who)} owes {name(to)} {count(chips, 'chip')}." for who, to, chips in debts(table)
    ]
    if shown == 4:
        blocks.append(Paragraph(" ".join(owed) or "Nobody owes anything."))
    return blocks
