"""What the table screen shows. It reads the session and changes nothing."""

from companion.insight import odds
from companion.insight.forecast import Forecast
from companion.rules.match import Mark
from companion.story.board import board_of
from companion.story.layout import fitted, width_of
from companion.story.line import Kind, plain
from companion.table.report import step_name
from companion.table.table import Table
from companion.tui.draw import log, prompt, stage
from companion.tui.draw.rows import Row, Span, keys, paragraph, size
from companion.tui.settings import Settings

_FIXED_KEYS = (
    ("f1", "Help", "help"),
    ("f2", "History", "history"),
    ("^p", "More", "palette"),
    ("f4", "Export", "export"),
    ("f3", "Dice", "dice"),
    ("f5", "New match", "setup"),
    ("f6", "Share", "share"),
)


class TableView:
    def __init__(self, table: Table, settings: Settings) -> None:
        self.table, self.settings = table, settings
        # How many entries the log has been scrolled back by.
        self.scrolled = 0
        self.update()

    def update(self) -> None:
        frame = self.table.ledger.frames[-1]
        self.board, self.scrolled = board_of(frame, frame.roster), 0

    def worth_forecasting(self) -> Mark | None:
        """The Well at any time, and a duel until initiative is settled."""
        frame = self.table.ledger.frames[-1]
        early = self.board.pot is not None or (frame.mark and frame.mark.game.turn < 0)
        return frame.mark if frame.running and early and self.settings.odds else None

    def scroll(self, entries: int) -> None:
        self.scrolled = max(0, min(len(self.table.ledger.history) - 1, self.scrolled + entries))

    def rows(self, status: Span, forecast: Forecast | None, width: int, height: int) -> list[Row]:
        ledger, board = self.table.ledger, self.board
        number = f"match {ledger.frames[-1].number}" if ledger.frames[-1].number > 1 else ""
        about = " · ".join(filter(None, (board.title, number, board.progress)))
        name = fitted(self.table.name, max(12, width - width_of(about + status.text) - 7))
        below = self._moments(width) + self._prompt(forecast, width)
        chances, caption = {}, ""
        if forecast and not forecast.is_duel:
            chances = {side: odds.percent(forecast.chance(side)) for side in forecast.sides}
            caption = f"to take it: estimate ±{forecast.margin}%"
        middle = stage.arrange(
            ledger,
            len(ledger.history),
            board,
            self._log,
            width,
            max(0, height - 1 - len(below)),
            chances=chances,
            caption=caption,
        )
        return [stage.title(f"{name} · {about}" if about else name, status, width), *middle, *below]

    def _log(self, width: int, height: int) -> list[Row]:
        ledger = self.table.ledger
        rows = log.ending_at(ledger, len(ledger.history) - self.scrolled, width, height)
        if self.scrolled and rows:
            rows = [*rows[1:], [Span(f" ↓ {self.scrolled} newer (PgDn)", "warn", "newest")]]
        return rows

    def _moments(self, width: int) -> list[Row]:
        """A knock-out or a won game stays up until the next entry."""
        ledger = self.table.ledger
        if self.board.over or not ledger.history:
            return []
        lines = ledger.lines(len(ledger.history))
        moments = ". ".join(plain(line.text) for line in lines if line.kind is Kind.MOMENT)
        look = ("✗", "alarm") if self.board.pot is None else ("★", "win")
        return prompt.band(f"{look[0]} {moments}", width, look[1]) if moments else []

    def _prompt(self, forecast: Forecast | None, width: int) -> list[Row]:
        frame, board = self.table.ledger.frames[-1], self.board
        match = frame.resume()
        if match is None:
            return prompt.welcome(width)
        if board.over:
            return prompt.result(board, width)
        chances, blow = {}, None
        if self.settings.odds:
            chances = {id: odds.percent(p) for id, p in odds.offer_odds(match).items()}
            blow = odds.blow_odds(match)
        rows = []
        if forecast and forecast.is_duel:
            rows += paragraph(forecast.summary(frame.roster.name), width, "muted")[:2]
            for warning in forecast.warnings(frame.roster.name):
                rows += paragraph(f"! {warning}", width, "warn")
        return rows + prompt.question(board, chances, odds.blow_text(blow) if blow else "", width)

    def key_hints(self, width: int) -> Row:
        """Undo and redo say what they would do; other keys follow while there is room."""
        timeline, roster = self.table.ledger.timeline, self.table.ledger.frames[-1].roster
        travel = [("^z", "Undo", timeline.done), ("^y", "Redo", timeline.undone)]
        usable = sum(bool(steps) for *_, steps in travel)
        room = 32 if width >= stage.WIDE else 15 if usable > 1 else 20
        row: Row = []
        for key, word, steps in travel:
            what = f" {fitted(step_name(steps[-1], roster), room)}" if steps else ""
            row += keys((key, word + what, word.lower() * bool(steps)))
        for hint in _FIXED_KEYS:
            if size(row) + size(keys(hint)) > width + 1:
                break
            row += keys(hint)
        return row
