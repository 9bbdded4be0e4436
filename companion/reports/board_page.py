"""The board as a page of text: for `show`, plain-text play and the full sheets."""

from companion.engine.display.board import Board, Offer, Seat, Sheet
from companion.engine.display.direction import isolate_words
from companion.engine.display.document import Block, Grid, Header, Heading, Paragraph, Right
from companion.engine.display.log import ROLLED_EARLY
from companion.engine.display.styled import Prose, strong
from companion.text import sentence


def _offer_text(offer: Offer) -> str:
    detail = ": ".join(filter(None, (offer.roll, offer.gist)))
    name = offer.name or offer.word
    return f"{name} ({detail})" if detail else name


def prompt_text(board: Board) -> str:
    """The question, with its offers, the routine and the held dice on lines below."""
    rows = [board.headline]
    if board.offers:
        rows.append(", ".join(map(_offer_text, board.offers)))
    if board.steps and board.steps[0].offer:
        rows.append(f"Routine: {', then '.join(step.text for step in board.steps)}")
    if board.held:
        rows.append(f"{ROLLED_EARLY}: {', '.join(board.held)}")
    return isolate_words("\n  ".join(rows))


def board_page(board: Board) -> list[Block]:
    if not board.seats:
        return []
    blocks: list[Block] = [Heading(f"{board.title} · {board.progress}")]
    if board.gauge == "sheet":
        totals = ("Total", *(f"{seat.amount:,}" for seat in board.seats))
        blocks.append(
            Grid(("Round", *(Right(seat.name) for seat in board.seats)), [*board.rows, totals])
        )
    elif any(seat.sheets for seat in board.seats):
        blocks += [block for seat in board.seats for block in _seat(seat, board.unit)]
    else:
        labels = [sentence(label) for label, _ in board.seats[0].details]
        rows = [
            (seat.name, str(seat.amount), *(value for _, value in seat.details), seat.role)
            for seat in board.seats
        ]
        headers: tuple[Header, ...] = ("Player", *map(Right, (sentence(board.unit), *labels)), "")
        blocks.append(Grid(headers, rows))
    blocks += [] if board.pot is None else [Paragraph(f"Pot: {board.pot:,}")]
    return [*blocks, *map(Paragraph, board.remarks)]


def _seat(seat: Seat, unit: str) -> list[Block]:
    about = (
        seat.name,
        f"{seat.amount}/{seat.full} {unit}",
        seat.role,
        *map(" ".join, seat.details),
    )
    rows = [row for sheet in seat.sheets for row in _sheet(sheet)]
    return [Heading(" · ".join(filter(None, about)), 3), Grid(("", ""), rows)]


def _sheet(sheet: Sheet) -> list[tuple[Prose, str]]:
    about = (sheet.build, *(f"{label} {value}" for label, value in sheet.stats), *sheet.conditions)
    skills = [
        (f"  {skill.name}", f"not available: {skill.reason}" if skill.reason else skill.when)
        for skill in sheet.skills
    ]
    return [(strong(sheet.name), " · ".join(about)), *skills]
