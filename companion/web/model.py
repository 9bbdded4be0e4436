"""What the server sends to the page, as JSON. A test holds the page's scripts against it."""

from msgspec import UNSET, Struct, UnsetType, convert
from msgspec.structs import replace

from companion.engine.display.board import Board, Offer
from companion.engine.display.log import LineKind
from companion.engine.rules.hand import Stage
from companion.engine.views.asks import Ask
from companion.web.lobby_view import LobbyView


class RollView(Struct, frozen=True):
    label: str
    sides: int
    count: int
    ability: str


class AskView(Struct, frozen=True):
    """The part of an `Ask` that a phone needs, and the token that its answer must quote."""

    player: str
    headline: str
    early: bool
    optional: bool
    closes: bool
    in_hand: int
    takes_figure: bool
    against: Stage
    rolls: tuple[RollView, ...]
    offers: tuple[Offer, ...]
    token: str = ""

    @classmethod
    def of(cls, ask: Ask, token: str) -> "AskView":
        return replace(convert(ask, cls, from_attributes=True), token=token)


class UndoView(Struct, frozen=True):
    token: str
    name: str


class LastStep(Struct, frozen=True):
    """What a phone needs to tell why its question has changed."""

    number: int
    # The number of the last undo, redo or correction.
    rewind: int
    by_gm: bool
    # The id of this phone's request, if that made the step.
    request: str | None
    # What it did, if it is a phone's late ability or change of a die.
    mending: str


class DeviceView(Struct, frozen=True):
    """The part that is one phone's own. `mine` and `taken` are player ids."""

    mine: list[str]
    taken: list[str]
    asks: list[AskView]
    # What is shown only on request: late abilities, and a die that may still be changed.
    second_thoughts: list[AskView]
    undo: UndoView | None
    # This phone's last entry, if it is too late to take it back or change it.
    counted: str
    # The tokens of early dice that have become the question.
    overtaken: list[str]
    # The ids of this phone's requests whose entries no longer stand.
    withdrawn: list[str]
    last: LastStep
    # Why nothing can be entered just now, or nothing.
    paused: str
    lobby: LobbyView


class RoutineView(Struct, frozen=True):
    label: str
    die: str


class LineView(Struct, frozen=True):
    # Each run of text, and its emphasis.
    spans: list[tuple[str, str]]
    kind: LineKind
    figure: str


class TableView(Board, frozen=True, kw_only=True):
    """The board, and all else that the page draws."""

    session: str
    damaged: bool
    die: str
    routine: list[RoutineView]
    news: list[str]
    # The old and new id of each player whose name has been corrected.
    former_ids: list[tuple[str, str]]
    log: list[LineView]
    # The last line of play that moved a figure, for a screen that has no room for the log.
    result: LineView | None
    # Sent only by the play address.
    play: DeviceView | UnsetType = UNSET


class GoneView(Struct, frozen=True):
    """Sent in place of the table when its session cannot be found."""

    gone: str
