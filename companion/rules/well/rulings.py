"""What the GM may overrule in the Well. Each says whether it has ended the turn."""

from collections.abc import Callable

from companion.rules.match import Illegal
from companion.rules.well.game import Well, check_seats
from companion.rules.well.happenings import ChipsAdjusted, Reseated


def adjust(well: Well, player: str, change: Callable[[int], int]) -> bool:
    if player not in well.seats:
        raise Illegal("{} has no seat in this game", player)
    before = well.chips[player]
    well.chips[player] = change(before)
    well.happenings.append(ChipsAdjusted(player, before, well.chips[player]))
    return well.settle()


def join(well: Well, player: str) -> bool:
    if player in well.next_seats:
        raise Illegal("{} already has a seat", player)
    # Someone who comes back has their old place in the circle.
    circle = dict.fromkeys((*well.net, *well.next_seats, player))
    seats = tuple(p for p in circle if p == player or p in well.next_seats)
    return _reseat(well, player, seats)


def leave(well: Well, player: str) -> bool:
    if player not in well.next_seats:
        raise Illegal("{} has no seat in the next game", player)
    return _reseat(well, player, tuple(p for p in well.next_seats if p != player))


def _reseat(well: Well, player: str, seats: tuple[str, ...]) -> bool:
    # Between two games, the next game is the one about to begin.
    between = well.number > 1 and not well.throws
    if not between and well.number == well.options.games:
        raise Illegal("This is the match's last game: seat the new table with new")
    check_seats(len(seats), well.options.die)
    well.next_seats = seats
    well.happenings.append(Reseated(player, player in seats, well.number + (not between)))
    if between:
        well.happenings.append(well.deal()._replace(redealt=True))
        well.turn -= 1  # The same turn is asked again, perhaps of another thrower.
    return between
