"""What the GM may overrule in the Well. Each returns whether it has ended the turn."""

from companion.engine.rules.game import Illegal
from companion.engine.rules.question import Faces
from companion.games.well.rules.game import Well, faces_of
from companion.games.well.rules.happenings import FacesChosen
from companion.text import count


def join(well: Well, player: str, after: str) -> bool:
    seats = well.next_seats
    if player in seats:
        raise Illegal("{} already has a seat", player)
    if after and after not in seats:
        raise Illegal("{} has no seat in the next game", after)
    place = seats.index(after) + 1 if after else _usual_place(well, player)
    return well.reseat(player, (*seats[:place], player, *seats[place:]), after)


def _usual_place(well: Well, player: str) -> int:
    """The last seat or, for someone who comes back, their old place in the circle."""
    circle = list(well.net)
    if player not in circle:
        return len(well.next_seats)
    before = circle[: circle.index(player)]
    return max((i for i, seated in enumerate(well.next_seats, 1) if seated in before), default=0)


def choose_faces(well: Well, player: str, faces: Faces) -> bool:
    well.check_seated(player)
    own = faces_of(player, well.owners)
    if len(set(faces)) != len(faces) or len(faces) != len(own) or max(faces) > len(well.owners):
        wanted = count(len(own), "different face")
        raise Illegal(f"Each player has {wanted} of the d{well.options.die}: name that many")
    owners = list(well.owners)
    taken, given_up = sorted(set(faces) - set(own)), sorted(set(own) - set(faces))
    for lost, in_return in zip(taken, given_up, strict=True):
        owners[in_return - 1], owners[lost - 1] = owners[lost - 1], player
    well.owners = well.held_faces = tuple(owners)
    well.happenings.append(FacesChosen(player, well.seats, well.owners))
    return True
