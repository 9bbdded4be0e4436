"""The question: the one thing on the screen that the eye should go to."""

from collections.abc import Mapping, Sequence

from companion.story.board import Board, Offer
from companion.story.layout import fitted, width_of, wrap
from companion.story.wording import dice_name
from companion.tui.draw.rows import Row, Span, centred, exact, flow, shares, size

# The action of a span that adds a word to the entry line.
SAY = "say "


def band(text: str, width: int, role: str) -> list[Row]:
    return [exact([Span(f" {row}", role)], width, role=role) for row in wrap(text, width - 2)[:2]]


def buttons(choices: Sequence[tuple[str, str]], width: int) -> list[Row]:
    """Each is a word to type or click, and what it does."""
    items = (
        [Span(f" {word} ", "button", word), Span(f" {gist}", "muted", word)]
        for word, gist in choices
    )
    return [[Span(" "), *row] for row in flow(items, width - 2)]


def question(board: Board, chances: Mapping[str, str], beside_dice: str, width: int) -> list[Row]:
    rows = band(f"▶ {board.headline}", width, "band") + _offers(board.offers, chances, width)
    if board.dice:
        faces = [Span(f" {dice_name(board.dice)} ", "muted")]
        gap = " " if board.dice[0] < 20 or width > 100 else ""
        for face in range(1, board.dice[0] + 1):
            faces += [
                Span(f" {face} " if gap else f"{face:>2}", "button", f"{SAY}{face}"),
                Span(" "),
            ]
        # The faces are always the last row, so that they never move from under the mouse.
        if size(faces) + len(beside_dice) < width:
            faces.append(Span(f" {beside_dice}", "muted"))
        elif beside_dice:
            rows.append([Span(f" {beside_dice}", "muted")])
        rows.append(faces)
    return rows


def _offers(offers: Sequence[Offer], chances: Mapping[str, str], width: int) -> list[Row]:
    if not offers:
        return []
    word = min(max(width_of(offer.word) for offer in offers), width // 2)
    details = [
        " · ".join(filter(None, (f"{o.dice} {o.needs}".strip(), chances.get(o.id), o.gist)))
        for o in offers
    ]
    widest = word + max(map(width_of, details)) + 4
    across = max(1 + (len(offers) > 3 and word < 20), min(len(offers), (width - 1) // (widest + 1)))
    widths = shares(min(width - 1, across * (widest + 3)), across)
    cells = []
    for place, (offer, detail) in enumerate(zip(offers, details, strict=True)):
        shown, action = fitted(offer.word, word), SAY + offer.word
        room = widths[place % across]
        gap = " " * max(1, min(word - width_of(shown) + 1, room - width_of(shown + detail) - 1))
        cells.append(
            exact([Span(shown, "accent strong", action), Span(gap + detail, "", action)], room)
        )
    lines = (cells[i : i + across] for i in range(0, len(cells), across))
    return [[Span(" "), *(span for cell in line for span in cell)] for line in lines]


def result(board: Board, width: int) -> list[Row]:
    texts = ["", *wrap(f"★  {board.headline}  ★", width - 2)[:3], ""]
    next_steps = [
        ("rematch", "again"),
        ("setup", "new match"),
        ("standings", "the night"),
        ("export", "log"),
    ]
    return [centred([Span(text, "win")], width, "win") for text in texts] + buttons(
        next_steps, width
    )


def welcome(width: int) -> list[Row]:
    choices = [("setup", "fill in a form (F5)"), ("help", "learn the words")]
    text = "▶ Start a match: use the form, or type a line such as  new well Ann Bob Cat"
    return band(text, width, "band") + buttons(choices, width)
