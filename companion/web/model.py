"""What the server sends to the page, as JSON. A test holds the page's scripts against it."""

from msgspec import UNSET, Struct, UnsetType

from companion.engine.display.board import Board, Offer
from companion.engine.display.log import LineKind
from companion.session.devices.status import Status
from companion.web.lobby_view import LobbyView


class RollView(Struct, frozen=True):
    """Dice that an ask takes."""

    # The same for a die that is offered early and then becomes the question.
    key: str
    # Such as "Defence, d8, against Ann"; "Defence d8", for its button; and what to know first.
    title: str
    name: str
    hint: str
    sides: int
    count: int
    ability: str


class AskView(Struct, frozen=True):
    """What a phone may enter, and the token that its answer must quote."""

    token: str
    player: str
    headline: str
    early: bool
    # Whether the pad may show it before the player has picked it.
    armed: bool
    # What the pad is headed with, and what to know first, if it takes no dice.
    title: str
    hint: str
    optional: bool
    in_hand: int
    takes_figure: bool
    rolls: tuple[RollView, ...]
    offers: tuple[Offer, ...]


class UndoView(Struct, frozen=True):
    token: str
    name: str


class DeviceView(Struct, frozen=True):
    """The part that is one phone's own. `mine` holds player ids."""

    mine: list[str]
    # What is asked now, and then the early dice.
    asks: list[AskView]
    # What is shown only on request: late abilities, and a die that may still be changed.
    second_thoughts: list[AskView]
    undo: UndoView | None
    status: Status
    # The number of the session's last step.
    step: int
    lobby: LobbyView


class RoutineView(Struct, frozen=True):
    label: str
    die: str


class LineView(Struct, frozen=True):
    # Each run of text, and its emphasis.
    spans: list[tuple[str, str]]
    kind: LineKind
    figure: str


class DieView(Struct, frozen=True):
    name: str
    sides: int
    face: int


class MomentView(Struct, frozen=True):
    """What has just happened: the last dice, and what they did."""

    # That of an undo or a correction, or nothing.
    notice: str
    dice: list[DieView]
    lines: list[LineView]


class TableView(Board, frozen=True, kw_only=True):
    """The board, and all else that the page draws."""

    session: str
    damaged: bool
    die: str
    routine: list[RoutineView]
    moment: MomentView
    # The hand, in words, or nothing.
    early: str
    # Whether a phone could open the page's address.
    reachable: bool
    # The old and new id of each player whose name has been corrected.
    former_ids: list[tuple[str, str]]
    log: list[LineView]
    # Sent only by the play address.
    play: DeviceView | UnsetType = UNSET


class GoneView(Struct, frozen=True):
    """Sent in place of the table when its session cannot be found."""

    gone: str
