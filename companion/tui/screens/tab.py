"""A page with the group's tab on it, where a debt can be marked as paid."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.geometry import Region

from companion.engine.commands import Undo
from companion.engine.display.document import Block, Paragraph
from companion.engine.entries.paper import MOST_CHIPS, Paid
from companion.engine.parsing import names
from companion.engine.parsing.dates import tonight
from companion.errors import CompanionError
from companion.reports.record.gathering import Progress, gather
from companion.reports.record.group_record import Debt, GroupRecord
from companion.reports.record.season import EVERYTHING
from companion.reports.record.standings import Standings
from companion.session import folder
from companion.session.group.nights import latest_first
from companion.session.open_session import OpenSession
from companion.session.plan import GM
from companion.session.position import Position
from companion.tui.actions import Action
from companion.tui.draw.rows import Hint, Row, Span, spans
from companion.tui.input.readback import Notice, refusal
from companion.tui.screens.page import page_rows
from companion.tui.screens.working import WorkingPage, over_sessions


class TabPage(WorkingPage):
    """Over a table it shows that night. Without one, payments go into tonight's session."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "highlight(1)", priority=True),
        Binding("up", "highlight(-1)", priority=True),
        Binding("space", "pay"),
        Binding("ctrl+z", "take_back"),
    ]

    def __init__(self, title: str, session: OpenSession | None = None) -> None:
        super().__init__(title, over_sessions(self._work_out))
        self._session, self._season = session, EVERYTHING
        self._tonight = self._night()
        # As it was last worked out, and what to say above it.
        self._record: GroupRecord | None = None
        self._debts: list[Debt] = []
        self._news = Notice()
        # The place of the highlighted debt, and where each payment from this page left its session.
        self._cursor = -1
        self._paid: list[tuple[Path, Position]] = []

    def _night(self) -> list[Block]:
        blocks = Standings.of(self._session).page() if self._session else []
        return blocks or [Paragraph("No match has been started yet.")]

    def _work_out(self, progress: Progress) -> list[Block]:
        own = [self._session.file.path] if self._session else []
        record = gather(folder.with_recent(*own), self._season, progress)
        self._record, self._debts = record, record.debts
        return self._above(record)

    def _above(self, record: GroupRecord) -> list[Block]:
        """What stands above the tab."""
        return self._tonight

    def _below(self, record: GroupRecord) -> list[Block]:
        return []

    def _again(self, news: Notice) -> None:
        self._record, self._news, self._cursor = None, news, -1
        self._tonight = self._night()
        self.start(self._job)

    def draw(self, width: int) -> list[Row]:
        rows, record = super().draw(width), self._record
        rows[0] = spans(" " + self._news.text, self._news.role)
        if record and record.has_tab:
            rows += [[], [Span(" The tab, across nights", "strong")]]
            rows += [self._debt_row(place) for place in range(len(self._debts))]
            rows += [] if self._debts else [[Span(" Nobody owes anything.")]]
        return rows + page_rows(self._below(record), width) if record else rows

    def _debt_row(self, place: int) -> Row:
        text = Span(f" {self._debts[place].text} ", "cursor" if place == self._cursor else "")
        return [text, Span(" "), Span(" Mark as paid ", "button", Action("pay", (place,)))]

    def hints(self) -> list[Hint]:
        back, scroll = super().hints()
        if self._cursor >= 0:
            return [back, ("space", "Paid tonight", Action("pay"))]
        hints = [back, ("↓", "Debts", Action("highlight", (1,))) if self._debts else scroll]
        return [*hints, ("^z", "Undo", Action("take_back"))] if self._paid else hints

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("highlight", "pay") or bool(self._record and self._debts)

    def action_highlight(self, step: int) -> None:
        self._cursor = max(-1, min(len(self._debts) - 1, self._cursor + step))
        self.redraw()
        row = len(super().draw(self.size.width)) + 2 + self._cursor if self._cursor >= 0 else 0
        self.query_one(VerticalScroll).scroll_to_region(Region(0, row, 1, 1), animate=False)

    def action_pay(self, place: int | None = None) -> None:
        place = self._cursor if place is None else place
        if not 0 <= place < len(self._debts):
            return
        debt = self._debts[place]
        try:
            with self._opened(_tonights_path()) as session:
                roster = session.table.snapshot().roster
                payer, payee = (names.as_introduced(n, roster) for n in (debt.payer, debt.payee))
                session.submit(Paid(payer=payer, payee=payee, chips=min(debt.chips, MOST_CHIPS)))
                self._paid.append((session.file.path, session.position()))
                self._again(
                    Notice(
                        f"{session.table.log(session.entries)[0].text}, in {session.name}", "good"
                    )
                )
        except CompanionError as error:
            self._again(refusal(error))

    def action_take_back(self) -> None:
        if self._paid:
            path, position = self._paid.pop()
            try:
                with self._opened(path) as session:
                    session.submit(Undo(), GM, position)
                    self._paid[-1:] = [(path, session.position()) for path, _ in self._paid[-1:]]
                self._again(Notice("That payment is taken back", "good"))
            except CompanionError as error:
                self._again(refusal(error))

    def _opened(self, path: Path) -> AbstractContextManager[OpenSession]:
        return nullcontext(self._session) if self._session else OpenSession(path, "defer")


def _tonights_path() -> Path:
    """The latest session if it is tonight's, and otherwise one that is still to be made."""
    tonights = (path for path, played in latest_first().items() if played.day == tonight())
    return next(tonights, None) or folder.locate(folder.unused_name(), creating=True)
