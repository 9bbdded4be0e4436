"""The share page: the address of the players' page, its QR code, and who has a seat."""

from functools import cache
from typing import ClassVar

from textual.binding import Binding, BindingType

from companion.errors import CompanionError
from companion.language.screen_words import ScreenCommand
from companion.reports.arrivals import Arrivals
from companion.reports.pages import ANSWERS
from companion.reports.seating import SeatStatus, seating
from companion.session.devices.seats import Seats
from companion.session.open_session import OpenSession
from companion.tui.actions import Action
from companion.tui.clipboard import copy_text
from companion.tui.draw import lobby
from companion.tui.draw.rows import Hint, Row, Span, beside, exact, keys, paragraph
from companion.tui.input.readback import Notice, refusal
from companion.tui.screens.page import PageScreen
from companion.tui.sharing import Reach, Sharing
from companion.web import qr
from companion.web.address import MAY_SLEEP

FIREWALL = "No phone has connected. Are they on this Wi-Fi, and does the firewall let Python in?"
_NOT_COPIED = "If it will not paste, hold Shift and select the address above."
_READ_ONLY = "The page is live and read-only."
_ABOUT = {
    Reach.LOCAL: f"{_READ_ONLY} Only this machine can open it, say for a TV.",
    Reach.LAN: f"{_READ_ONLY} Phones on this network can scan the code. It is plain HTTP.",
    Reach.PLAY: "Players scan this to join and to enter their dice. Anyone can take a free seat.",
}
_WIDEST_TEXT, _NAME_WIDTH, _REFRESH_SECONDS = 64, 18, 0.5
# The least terminal that has room for the large code.
_LARGE_WIDTH, _LARGE_HEIGHT = 120, 42
_cells = cache(qr.cells)


class SharePage(PageScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        # No letter acts here: it begins a line at the table, such as one of the words shown.
        Binding("f7", "share('lan')"),
        Binding("f8", "share('off')"),
        Binding("f9", "say('admit')"),
        Binding("f12", "say('turn-away')"),
        Binding("f5", "say('setup')"),
    ]

    def __init__(self, sharing: Sharing, session: OpenSession, *, watch: bool = False) -> None:
        """With `watch`, it opens on the read-only address."""
        super().__init__("The players' page")
        self._sharing, self._session, self._watch = sharing, session, watch
        self._seats: list[SeatStatus] = []
        self._arrivals = Arrivals()
        self._notice = Notice()

    @property
    def _url(self) -> str:
        return self._sharing.url(watch=self._watch)

    def on_mount(self) -> None:
        self._update()
        self.set_interval(_REFRESH_SECONDS, self._update)

    def _update(self) -> None:
        try:
            self._session.file.poll()
            self._seats = seating(self._session) if self._sharing.reach is Reach.PLAY else []
            self._arrivals = Arrivals.of(self._session)
        except CompanionError as error:
            self._notice = refusal(error)
        self.redraw()

    def draw(self, width: int) -> list[Row]:
        if not self._sharing.running:
            return [[], *paragraph("The players' page has stopped: share starts it.", width, "bad")]
        code = self._code()
        left = len(code[0]) + 1
        right = max(20, min(width - left, _WIDEST_TEXT))
        address = paragraph(self._url, width, "accent strong")
        door = lobby.rows(self._arrivals, width, playing=False)
        # At 80×24 the code leaves three rows, so the blank ones give way.
        above = [*address, *door] if door else [[], *address, []]
        return [*above, *beside([code, self._beside_code(right)], [left, right])]

    def _code(self) -> list[Row]:
        width, height = self.size
        cells = _cells(self._url, large=width >= _LARGE_WIDTH and height >= _LARGE_HEIGHT)
        return [[Span(" "), *map(self._span, row)] for row in cells]

    def _span(self, cell: qr.Cell) -> Span:
        if self.app.no_color:
            return Span(cell.uncoloured)
        return Span(cell.text, "qr-dark" if cell.upper else "qr-light")

    def _beside_code(self, width: int) -> list[Row]:
        sharing = self._sharing
        shown = min(sharing.reach, Reach.LAN) if self._watch else sharing.reach
        rows = paragraph(_ABOUT[shown], width)
        if sharing.moved:
            rows += paragraph(f"! {sharing.moved}.", width, "warn")
        if sharing.may_sleep:
            rows += paragraph(f"! {MAY_SLEEP}", width, "warn")
        if sharing.unreached:
            rows += paragraph(f"! {FIREWALL}", width, "warn")
        rows += [[], *(keys(hint) for hint in self._choices())]
        if self._notice.text:
            rows += paragraph(self._notice.text, width, self._notice.role)
        if self._seats:
            rows += [[], *self._seat_rows(width)]
        return rows

    def _choices(self) -> list[Hint]:
        sharing = self._sharing
        hints: list[Hint] = []
        if sharing.reach is Reach.LOCAL:
            hints.append(("share lan", "lets phones watch", Action("share", ("lan",))))
        if sharing.reach is Reach.PLAY:
            how, other = ("play", "players'") if self._watch else ("watch", "read-only")
            hints.append((f"share {how}", f"the {other} code", Action("switch_address")))
        else:
            hints.append(("share play", "lets phones play", Action("share", ("play",))))
        if len(sharing.hosts) > 1:
            place = f"{sharing.hosts.index(sharing.host) + 1} of {len(sharing.hosts)}"
            hints.append(("share next", f"another address ({place})", Action("next_host")))
        return hints

    def _seat_rows(self, width: int) -> list[Row]:
        rows: list[Row] = []
        for seat in sorted(self._seats, key=lambda seat: not seat.taken):
            role = "good" if seat.connected else "warn" if seat.taken else "muted"
            row = [
                Span(" "),
                *exact([Span(seat.name, "strong")], _NAME_WIDTH),
                Span(f" {seat.text:<10}", role),
            ]
            if seat.taken:
                row.append(Span(" Free it ", "button", Action("free", (seat.player,))))
            rows.append(row)
        if not any(seat.taken for seat in self._seats):
            return rows
        return [*paragraph("To free a seat: seats free NAME", width, "muted"), *rows]

    def hints(self) -> list[Hint]:
        return [
            *super().hints(),
            ("share copy", "", Action("copy")),
            ("share open", "", Action("open")),
            ("share off", "", Action("share", ("off",))),
        ]

    def _tell(self, notice: Notice) -> None:
        self._notice = notice
        self._update()

    def action_share(self, how: str) -> None:
        self.dismiss([ScreenCommand("share", how)])

    def action_say(self, word: str) -> None:
        self.action_submit(ScreenCommand(word))

    def action_submit(self, command: ScreenCommand) -> None:
        """The code stays up while people are let in. Any other word is for the table."""
        if command.word not in ("admit", "turn-away"):
            self.dismiss([command])
            return
        try:
            self._tell(Notice(str(ANSWERS[command.word](self._session, command.argument)), "good"))
        except CompanionError as error:
            self._tell(refusal(error))

    def action_switch_address(self) -> None:
        self._watch = not self._watch
        self._tell(Notice())

    def action_next_host(self) -> None:
        self._sharing.next_host()
        self._tell(Notice())

    def action_copy(self) -> None:
        if self._sharing.running:
            copied = copy_text(self.app, self._url)
            self._tell(Notice("Copied." if copied else _NOT_COPIED, "good"))

    def action_open(self) -> None:
        if self._sharing.running:
            self.app.open_url(self._url)
            self._tell(Notice("Sent to this machine's browser.", "good"))

    def action_free(self, player: str) -> None:
        try:
            Seats(self._session).free(player)
        except CompanionError as error:
            self._tell(refusal(error))
        else:
            name = next((seat.name for seat in self._seats if seat.player == player), player)
            self._tell(Notice(f"{name}'s seat is free.", "good"))
