"""The Well's happenings, in words."""

from companion.rules.well.game import faces_of
from companion.rules.well.happenings import (
    ChipsAdjusted,
    GameBegan,
    GameWon,
    Paid,
    Payment,
    Poisoned,
    Refunded,
    Reseated,
    Thrown,
)
from companion.story.line import Kind, Line, stressed
from companion.story.wording import Names, face_range, faces_text
from companion.text import count, listed


def tell(happening: object, name: Names) -> list[Line]:
    match happening:
        case Paid(throw, passed_on, payments, pot):
            passing = listed(f"the {p.face} to {name(p.payer)}" for p in passed_on)
            text = f"{_throw(throw, name)}{' and passes ' * bool(passing)}{passing}"
            left = [f"{name(payment.payer)} {payment.left}" for payment in payments]
            return [
                Line(f"{text}: {_paid(payments, name)}", figure=", ".join([*left, f"pot {pot}"]))
            ]
        case Thrown():
            return [Line(_throw(happening, name), Kind.PENDING)]
        case Poisoned(thrower, face, payer, direction):
            text = f"{name(thrower)} passes the {face} {direction}, to {name(payer)}"
            return [Line(text, Kind.PENDING)]
        case GameBegan():
            return _game(happening, name)
        case GameWon():
            return [Line(_win(happening, name), Kind.MOMENT)]
        case Refunded(pot):
            return [Line(f"The pot of {pot} goes back to those who paid it")]
        case ChipsAdjusted(player, before, after):
            text = f"{name(player)}'s stack is set to {count(after, 'chip')}"
            return [Line(text, Kind.RULING, f"{name(player)} {before} → {after}")]
        case Reseated(player, joins, game):
            text = f"{name(player)} {'joins' if joins else 'leaves'} from game {game}"
            return [Line(text, Kind.RULING)]
    return []


def _throw(throw: Thrown, name: Names) -> str:
    return f"{name(throw.thrower)} throws {stressed(faces_text(throw.faces))}"


def _paid(payments: tuple[Payment, ...], name: Names) -> str:
    if len(payments) > 1 and all(payment.owed == 1 for payment in payments):
        return f"{listed(name(payment.payer) for payment in payments)} pay 1 each"
    each = (f"{name(p.payer)} pays {'their last ' * (p.paid < p.owed)}{p.paid}" for p in payments)
    return ", ".join(each) or "nobody pays"


def _game(began: GameBegan, name: Names) -> list[Line]:
    lines = [Line(f"Game {began.number}: {name(began.first)} throws first", Kind.HEADING)]
    if began.redealt:
        lines = [Line(f"{name(began.first)} throws first", Kind.ASIDE)]
    if began.reseated:
        holders = (*began.seats, "") if "" in began.owners else began.seats
        dealt = (f"{name(p) or 'nobody'} {face_range(faces_of(p, began.owners))}" for p in holders)
        lines.append(Line(f"Faces: {', '.join(dealt)}", Kind.ASIDE))
    if began.bought_in:
        lines.append(Line(f"Buying in: {listed(map(name, began.bought_in))}", Kind.ASIDE))
    return lines


def _win(won: GameWon, name: Names) -> str:
    pot, out = stressed(sum(won.shares.values())), listed(map(name, won.out))
    if len(won.out) == 1:
        return f"{out} is out of chips and takes game {won.number} and the pot of {pot}"
    if len(won.shares) == 1:
        first = name(won.out[0])
        return f"{out} are out of chips; {first}, nearest the thrower, takes the pot of {pot}"
    shares = ", ".join(f"{name(player)} {chips}" for player, chips in won.shares.items())
    return f"{out} are out of chips and share the pot of {pot}: {shares}"
