"""The question: the one thing on the screen that the eye should go to."""

from collections.abc import Mapping, Sequence

from companion.engine.commands import Help
from companion.engine.dialect import LateOffer
from companion.engine.display.board import Board, NextStep, Offer
from companion.engine.display.log import ROLLED_EARLY, dice_name
from companion.engine.rules.question import Faces
from companion.language.shortest_keys import Keys
from companion.reports.layout import width_of, wrap
from companion.text import listed
from companion.tui.actions import Action, saying, submitting
from companion.tui.draw.rows import Row, Span, centred, exact, flow, shares, size
from companion.tui.input.partial_answer import PartialAnswer

_UNTOUCHED = PartialAnswer()
_MOST_IN_A_COLUMN = 5


def band(text: str, width: int, role: str) -> list[Row]:
    return [exact([Span(f" {row}", role)], width, role=role) for row in wrap(text, width - 2)[:2]]


def buttons(choices: Sequence[tuple[str, str, Action]], width: int) -> list[Row]:
    """Each is a word to type or click, a few words on it, and its action."""
    items = (
        [Span(f" {word} ", "button", action), Span(f" {gist}".rstrip(), "muted", action)]
        for word, gist, action in choices
    )
    return [[Span(" "), *row] for row in flow(items, width - 2)]


def question(
    board: Board,
    keys: Mapping[str, Keys],
    chances: Mapping[str, str],
    beside_dice: str,
    width: int,
    partial: PartialAnswer = _UNTOUCHED,
    *,
    quick: bool = False,
    late: Sequence[LateOffer] = (),
) -> list[Row]:
    steps, dice = partial.steps(board), partial.dice(board)
    if partial.going_back:
        return [*band(f"▶ Forgotten: {steps[0].text}", width, "band"), _faces(dice, width)]
    rows = _asking(board, steps, width) + _held(board, width)
    titles = [_title(o, keys[o.id], highlighted=o.id == partial.cursor) for o in board.offers]
    titles += [_late_title(each, keys, partial.cursor) for each in late]
    if quick and partial.numbers_offers(board):
        titles = [[Span(f"{n} ", "accent strong"), *title] for n, title in enumerate(titles, 1)]
    rows += _offers(board.offers, titles[: len(board.offers)], chances, width)
    rows += _late(late, titles[len(board.offers) :], width)
    if dice:
        faces = _faces(dice, width)
        if board.optional or steps[0].offer:
            label = " not rolled" if board.optional else " skip"
            faces += [Span(" - ", "button", Action("skip")), Span(label, "muted", Action("skip"))]
        # The remark is on the question's own roll, and not on a routine's die.
        remark = beside_dice if len(steps) == 1 and not steps[0].offer else ""
        # The faces are always the last row, so that they never move from under the mouse.
        if size(faces) + len(remark) < width:
            faces.append(Span(f" {remark}", "muted"))
        elif remark:
            rows.append([Span(f" {remark}", "muted")])
        rows.append(faces)
    return rows


def _faces(dice: Faces, width: int) -> Row:
    faces = [Span(f" {dice_name(dice)} ", "muted")]
    gap = " " if dice[0] < 20 or width > 100 else ""
    for face in range(1, dice[0] + 1):
        faces += [
            Span(f" {face} " if gap else f"{face:>2}", "button", Action("roll", (face,))),
            Span(" "),
        ]
    return faces


def _late_title(late: LateOffer, keys: Mapping[str, Keys], cursor: str) -> Row:
    """One that needs its speaker has no short keys."""
    own = keys[late.id] if late.offer.id == late.id else Keys("", 0)
    return _title(late.offer, own, highlighted=late.offer.id == cursor)


def _late(late: Sequence[LateOffer], titles: Sequence[Row], width: int) -> list[Row]:
    cells = [
        [Span(span.text, span.role, Action("go_back", (each,))) for span in title if span.text]
        for each, title in zip(late, titles, strict=True)
    ]
    rows = flow([[Span("Forgot one?", "muted")], *cells], width - 2) if cells else []
    return [[Span(" "), *row] for row in rows]


def _asking(board: Board, steps: Sequence[NextStep], width: int) -> list[Row]:
    """With a routine the band asks for the very next die, under the question itself."""
    if not any(step.offer for step in board.steps):
        return band(f"▶ {board.headline}", width, "band")
    players = (player for seat in board.seats for player in seat.members)
    who = listed(player.name for player in players if player.id in board.asked)
    first, *later = (step.text for step in steps)
    then = f"  ·  then {' → '.join(later)}" if later else ""
    # What follows a headline's colon is an instruction, and the band now gives that.
    situation = board.headline.rpartition(": ")[0] or board.headline
    headline = exact([Span(f" {situation}", "accent")], width)
    return [headline, *band(f"▶ {who}: {first}{then}", width, "band")]


def _held(board: Board, width: int) -> list[Row]:
    if not board.held:
        return []
    dice = ([Span(f" {die} ", "die strong"), Span("")] for die in board.held)
    rows = flow(dice, width - 16, " ")
    if len(rows) > 2:
        rows[1:] = [[*rows[1], Span("…", "muted")]]
    return [[Span(f" {ROLLED_EARLY} ", "muted"), *row] for row in rows]


def _title(offer: Offer, keys: Keys, *, highlighted: bool) -> Row:
    """The offer's printed name, with the keys that pick it marked in it or else put after it."""
    title, role = offer.title, "cursor" if highlighted else "accent"
    if keys.start is None:
        before, marked, after = f"{title} (", keys.text, ")"
    else:
        end = keys.start + len(keys.text)
        before, marked, after = title[: keys.start], title[keys.start : end], title[end:]
    return [Span(before, role), Span(marked, f"{role} key"), Span(after, role)]


def _offers(
    offers: Sequence[Offer], titles: Sequence[Row], chances: Mapping[str, str], width: int
) -> list[Row]:
    """On one row if they fit, and otherwise in columns."""
    details = [_detail(offer, chances.get(offer.id, "")) for offer in offers]
    bare = [
        [*title, Span(f" {detail}".rstrip())] for title, detail in zip(titles, details, strict=True)
    ]
    if sum(size(cell) + 3 for cell in bare) <= width:
        return flow(([Span(" "), *cell] for cell in map(_choosing, offers, bare)), width)
    word = min(max(map(size, titles)), width // 2)
    widest = word + max(map(width_of, details)) + 4
    # Two columns save rows, but nothing is cut short for them until the list would be long.
    uncut = all(size(cell) < width // 2 - 1 for cell in bare)
    paired = len(offers) > 3 and word < 24 and (uncut or len(offers) > _MOST_IN_A_COLUMN)
    across = max(1 + paired, min(len(offers), (width - 1) // (widest + 1)))
    widths = shares(min(width - 1, across * (widest + 3)), across)
    aligned, cells = widest - 1 <= min(widths), []
    for place, (offer, title, detail) in enumerate(zip(offers, titles, details, strict=True)):
        room, used = widths[place % across], min(size(title), word)
        gap = " " * (word - used + 1 if aligned else 1)
        cell = exact([*exact(title, used), Span(gap + detail)], room - 1)
        cells.append([Span(" "), *_choosing(offer, cell)])
    lines = (cells[i : i + across] for i in range(0, len(cells), across))
    return [[span for cell in line for span in cell] for line in lines]


def _detail(offer: Offer, chance: str) -> str:
    """Such as "4 on d4 (25%): +10 damage"."""
    return ": ".join(
        filter(None, (f"{offer.roll} ({chance})" if chance else offer.roll, offer.gist))
    )


def _choosing(offer: Offer, cell: Row) -> Row:
    action = Action("choose", (offer,))
    return [Span(span.text, span.role, action) for span in cell if span.text]


def result(board: Board, width: int) -> list[Row]:
    texts = ["", *wrap(f"★  {board.headline}  ★", width - 2)[:3], ""]
    next_steps = [
        ("rematch", "", Action("rematch")),
        ("setup", "(new match)", saying("setup")),
        ("standings", "", saying("standings")),
        ("recap", "", saying("recap")),
        ("export", "(write it up)", saying("export")),
    ]
    return [centred([Span(text, "win")], width, "win") for text in texts] + buttons(
        next_steps, width
    )


def welcome(width: int) -> list[Row]:
    choices = [
        ("setup", "by a form", saying("setup")),
        ("share play", "phones", saying("share", "play")),
        ("result", "of any game", saying("record")),
        ("help rules", "learn", submitting(Help("rules"))),
    ]
    text = "▶ Start a match: use the form, or type a line such as  new well Ann Bob Cat"
    return band(text, width, "band") + buttons(choices, width)
