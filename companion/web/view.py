"""What the page is sent: the same board and log lines that the GM's screen draws."""

from typing import Any

from companion.story.board import Seat, board_of
from companion.story.line import STRESS
from companion.story.wording import dice_name, face_range
from companion.table.table import Table
from companion.text import signed

RECENT_ENTRIES = 30


def view_of(table: Table) -> dict[str, Any]:
    ledger = table.ledger
    frame, entries = ledger.frames[-1], len(ledger.history)
    board = board_of(frame, frame.roster)
    log = [
        {
            "parts": line.text.split(STRESS),
            "kind": line.kind,
            "figure": line.figure,
        }
        for number in range(max(0, entries - RECENT_ENTRIES) + 1, entries + 1)
        for line in ledger.lines(number)
    ]
    return board._asdict() | {
        "session": table.name,
        "damaged": bool(table.damage),
        "die": dice_name(board.dice) if board.dice else "",
        "seats": [_seat(seat) for seat in board.seats],
        "offers": [offer._asdict() for offer in board.offers],
        "log": log,
    }


def _seat(seat: Seat) -> dict[str, Any]:
    sheets = [
        s._asdict() | {"skills": [skill._asdict() for skill in s.skills]} for s in seat.sheets
    ]
    return seat._asdict() | {
        "sheets": sheets,
        "faces": face_range(seat.faces),
        "net": signed(seat.net),
    }
