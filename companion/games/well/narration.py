"""The Well's happenings, as lines of the log."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from companion.engine.display.log import LineKind, LogLine, Names, faces_text
from companion.engine.display.styled import Prose, joined, shown_faces, shown_word, strong
from companion.engine.rules.happenings import CommonHappening
from companion.engine.rules.question import Faces
from companion.games.well.rules import happenings as h
from companion.games.well.rules.game import DICE, faces_of
from companion.text import count, listed

POINTLESS = "With two players every die costs the other one, so the dice decide nothing."


def face_range(faces: Faces) -> str:
    """Such as "1–3" or, if they are not a run, "1 4"."""
    if len(faces) > 1 and faces[-1] - faces[0] == len(faces) - 1:
        return f"{faces[0]}–{faces[-1]}"
    return faces_text(faces)


def lines(
    happenings: Sequence[h.WellHappening | CommonHappening], name: Names, *, poisoned: bool
) -> Iterator[LogLine]:
    paid = [place for place, one in enumerate(happenings) if isinstance(one, h.Collected)]
    for place, happening in enumerate(happenings):
        # A half step needs no line when the same entry goes on to tell the whole throw.
        if isinstance(happening, h.Thrown | h.Poisoned) and paid and place < paid[-1]:
            continue
        if isinstance(happening, h.Collected) and happening.throw not in happenings:
            yield _collected(happening, name(happening.throw.thrower), name)
        elif not isinstance(happening, CommonHappening):
            yield from _tell(happening, name, poisoned=poisoned)


def _tell(happening: h.WellHappening, name: Names, *, poisoned: bool) -> list[LogLine]:
    match happening:
        case h.Collected(throw, passed_on):
            return [_collected(happening, _throw(throw, name) + " and" * bool(passed_on), name)]
        case h.Thrown():
            return [LogLine(_throw(happening, name), LineKind.PENDING)]
        case h.Poisoned(thrower, face, payer, direction):
            text = f"{name(thrower)} passes the {face} {direction}, to {name(payer)}"
            return [LogLine(text, LineKind.PENDING)] if direction else []
        case h.GameBegan():
            return _game(happening, name, poisoned=poisoned)
        case h.GameWon():
            return [LogLine(_win(happening, name), LineKind.MOMENT)]
        case h.Refunded(pot):
            return [LogLine(f"The pot of {pot} goes back to those who paid it")]
        case h.ChipsAdjusted(player, before, after):
            text = f"{name(player)}'s stack is set to {count(after, 'chip')}"
            return [LogLine(text, LineKind.RULING, f"{name(player)} {before} → {after}")]
        case h.Reseated(player, joins, game, after):
            text = f"{name(player)} {'joins from' if joins else 'leaves before'} game {game}"
            text += f", seated after {name(after)}" if after else ""
            return [LogLine(f"{text}, with the faces dealt afresh", LineKind.RULING)]
        case h.FacesChosen(player, seats, owners):
            text = f"{name(player)} takes {face_range(faces_of(player, owners))}"
            return [LogLine(text, LineKind.RULING), faces_line(seats, owners, name)]
        case _:
            assert_never(happening)


def _collected(collected: h.Collected, opening: Prose, name: Names) -> LogLine:
    """It opens with the throw or, if an earlier line has told that, with only the thrower."""
    passing = " passes " + _passes(collected.passed_on, name) if collected.passed_on else ""
    left = [f"{name(payment.payer)} {payment.left}" for payment in collected.payments]
    figure = ", ".join([*left, f"pot {collected.pot}"])
    return LogLine(opening + passing + f": {_paid(collected.payments, name)}", figure=figure)


def _throw(throw: h.Thrown, name: Names) -> Prose:
    faces = shown_faces(throw.thrower, len(throw.owners), throw.faces, "strong")
    return f"{name(throw.thrower)} throws " + faces


def _passes(passed_on: tuple[h.Poisoned, ...], name: Names) -> Prose:
    """Such as "both 2s to Bob and the 1 to Cat". There are only two neighbours."""
    by_payer: dict[str, list[h.Poisoned]] = {}
    for passed in passed_on:
        by_payer.setdefault(passed.payer, []).append(passed)
    parts = (
        f"{_dice([one.face for one in own])} to "
        + shown_word(own[0].thrower, own[0].direction, name(payer))
        for payer, own in by_payer.items()
    )
    return joined(" and ", parts)


def _dice(faces: list[int]) -> str:
    if len(faces) == DICE:
        return "all three"
    if len(faces) == 2 and faces[0] == faces[1]:
        return f"both {faces[0]}s"
    return listed(f"the {face}" for face in faces)


def _paid(payments: tuple[h.Payment, ...], name: Names) -> str:
    if len(payments) > 1 and all(payment.owed == 1 for payment in payments):
        return f"{listed(name(payment.payer) for payment in payments)} pay 1 each"
    each = (
        f"{name(p.payer)} pays {f'their last {p.paid}' if p.paid < p.owed else p.paid}"
        for p in payments
    )
    return ", ".join(each) or "nobody pays"


def faces_line(seats: tuple[str, ...], owners: tuple[str, ...], name: Names) -> LogLine:
    holders = (*seats, "") if "" in owners else seats
    dealt = (f"{name(p) or 'nobody'} {face_range(faces_of(p, owners))}" for p in holders)
    return LogLine(f"Faces: {', '.join(dealt)}", LineKind.ASIDE)


def _game(began: h.GameBegan, name: Names, *, poisoned: bool) -> list[LogLine]:
    lines = [LogLine(f"Game {began.number}: {name(began.first)} throws first", LineKind.HEADING)]
    if began.redealt:
        lines = [LogLine(f"{name(began.first)} throws first", LineKind.ASIDE)]
    if began.reseated:
        lines.append(faces_line(began.seats, began.owners, name))
    if began.bought_in:
        lines.append(
            LogLine(f"A fresh stake for {listed(map(name, began.bought_in))}", LineKind.ASIDE)
        )
    if poisoned and began.reseated and len(began.seats) == 2:
        lines.append(LogLine(POINTLESS, LineKind.WARNING))
    return lines


def _win(won: h.GameWon, name: Names) -> Prose:
    pot, out = strong(sum(won.shares.values())), listed(map(name, won.out))
    if len(won.out) == 1:
        return f"{out} is out of chips and takes game {won.number} and the pot of " + pot
    if len(won.shares) == 1:
        first = name(won.out[0])
        tie = "a tie goes to the first of them, counting from the thrower"
        return f"{out} are out of chips ({tie}): {first} takes the pot of " + pot
    shares = ", ".join(f"{name(player)} {chips}" for player, chips in won.shares.items())
    return f"{out} are out of chips and share the pot of " + pot + f": {shares}"
