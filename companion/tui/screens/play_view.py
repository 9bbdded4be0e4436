"""What the play screen shows. It reads the session and changes nothing."""

from msgspec.structs import replace

from companion.engine.commands import Help, Redo, Resume, Undo
from companion.engine.display.board import Odds, Offer
from companion.engine.display.log import LineKind
from companion.engine.rules.simulation import Simulation
from companion.reports.arrivals import Arrivals
from companion.reports.layout import fitted, width_of
from companion.reports.odds.forecast import Forecast, estimate_text
from companion.text import count, listed
from companion.tui.actions import PALETTE, Action, saying, submitting
from companion.tui.draw import lobby, log, prompt, stage
from companion.tui.draw.rows import Hint, Row, Span, keys, paragraph, size
from companion.tui.input.partial_answer import PartialAnswer
from companion.tui.input.resuming import Resuming
from companion.tui.settings import Settings


def _word(word: str, argument: str = "") -> Hint:
    return f"{word} {argument}".strip(), "", saying(word, argument)


# Words, and not F-keys, which laptops and editors' terminals keep for themselves.
_FIRST_HINTS = (("help", "", submitting(Help(""))), _word("history"), ("^p", "More", PALETTE))
_LAST_HINTS = (
    ("help rules", "", submitting(Help("rules"))),
    *map(_word, ("sheets", "share", "setup", "export", "dice")),
)
_ODDS_HINT = ("^o", "Odds", saying("odds"))
_HINTS = (*_FIRST_HINTS, _ODDS_HINT, _word("quick", "on"), *_LAST_HINTS)
_QUICK_HINTS = (
    ("-", "Skip", Action("skip")),
    ("+", "Choices", Action("next_offer")),
    _word("quick", "off"),
    *_FIRST_HINTS,
    _ODDS_HINT,
    *_LAST_HINTS,
)


class PlayView:
    def __init__(self, resuming: Resuming, settings: Settings) -> None:
        self._resuming, self.session, self.settings = resuming, resuming.session, settings
        # How many entries the log has been scrolled back by.
        self.scrolled = 0
        # What has been keyed or clicked towards the answer.
        self.partial = PartialAnswer()
        # Who is at the door, and how to `share` again if the screen was last left sharing.
        self.arrivals, self.share_again = Arrivals(), ""
        self._newest = log.GrowingLog(self.session)
        self.update()

    def update(self) -> None:
        self.missing = self._resuming.missing
        self.board, self.scrolled = self.session.table.board(self._resuming.at), 0
        late = self.session.hints.late_offers() if self.settings.quick and not self.missing else []
        own = {offer.id for offer in self.board.offers}
        # What could still go back, by the id of its offer.
        self.late = {each.offer.id: each for each in late if each.offer.id not in own}
        self._keys = self.session.hints.shortest_keys(self.offers, self._resuming.at)
        self.last_pick = "" if self.missing else self.session.hints.last_pick()
        self.suggestion = None if self.missing else self.session.hints.suggestion()
        self._left_aside = len(self.session.steps.set_aside())
        # The last entry that the log shows.
        self.newest = self._at

    @property
    def _at(self) -> int:
        """The entry that the table is shown just after."""
        return min(self.missing.at, self.session.entries) if self.missing else self.session.entries

    @property
    def offers(self) -> tuple[Offer, ...]:
        """All that can be highlighted: the question's offers, and then the late ones."""
        return (*self.board.offers, *(late.offer for late in self.late.values()))

    def doubt_about(self, partial: PartialAnswer, face: int) -> str:
        """Why the `face` keyed next may be meant for another roll, or nothing."""
        if partial.going_back:
            return ""
        first = next(iter(partial.faces), face)
        return self.session.hints.doubt_about(partial.step(self.board), first, self._at)

    def simulation(self) -> Simulation | None:
        """What to forecast now, if anything."""
        wanted = self.settings.odds and not self.board.over and not self.missing
        simulation = self.session.table.simulation() if wanted else None
        return simulation if simulation and simulation.live else None

    def scroll(self, entries: int) -> None:
        self.scrolled = max(0, min(self._at - 1, self.scrolled + entries))

    def rows(self, status: Span, forecast: Forecast | None, width: int, height: int) -> list[Row]:
        session, board = self.session, self.board
        several = session.table.match_number() > 1
        number = f"match {session.table.match_number(self._at)}" if several else ""
        about = " · ".join(filter(None, (board.title, number, board.progress)))
        name = fitted(session.title, max(12, width - width_of(about + status.text) - 7))
        below = self._phones(width) + self._moments(width) + self._set_aside(width)
        below += self._prompt(forecast, width)
        chances, caption = {}, ""
        if forecast and forecast.is_firm and not forecast.whole_match:
            caption = "chances about even"
            if not forecast.is_even:
                chances = {side: estimate_text(forecast.chance(side)) for side in forecast.sides}
                caption = "% is the chance to take it"
        middle = stage.arrange(
            session,
            self._at,
            board,
            self._log,
            width=width,
            height=max(0, height - 1 - len(below)),
            chances=chances,
            caption=caption,
        )
        return [stage.title(f"{name} · {about}" if about else name, status, width), *middle, *below]

    def _log(self, width: int, height: int) -> list[Row]:
        if not self.scrolled:
            return self._newest.rows(self._at, width, height)
        rows = log.ending_at(self.session, self._at - self.scrolled, width, height)
        if rows:
            to_newest = Action("scroll_log", (-self.scrolled,))
            rows = [*rows[1:], [Span(f" ↓ {self.scrolled} newer (PgDn)", "warn", to_newest)]]
        return rows

    def _phones(self, width: int) -> list[Row]:
        playing = bool(self.board.seats) and not self.board.over
        rows = lobby.rows(self.arrivals, width, playing=playing)
        if how := self.share_again:
            again = (f"share {how}", "brings the phones back", saying("share", how))
            rows += prompt.buttons([again, ("share off", "", saying("share", "off"))], width)
        return rows

    def _moments(self, width: int) -> list[Row]:
        """A knock-out or a won game stays up until the next entry."""
        if self.board.over or not self.session.entries:
            return []
        lines = self.session.table.log(self._at)
        moments = ". ".join(str(line.text) for line in lines if line.kind is LineKind.MOMENT)
        someone_out = any(seat.role == "out" for seat in self.board.seats)
        sign, role = ("✗", "alarm") if someone_out else ("★", "win")
        return prompt.band(f"{sign} {moments}", width, role) if moments else []

    def _set_aside(self, width: int) -> list[Row]:
        """What a correction has left waiting."""
        if not self._left_aside:
            return []
        if self.missing:
            many = count(self.missing.set_aside, "later entry comes", "later entries come")
            text = f"◀ The fix needs the answer below first. Then {many} back"
            return prompt.band(text, width, "past")
        many = count(self._left_aside, "entry", "entries")
        offer = ("resume", f"brings back {many} set aside by the correction", submitting(Resume()))
        return prompt.buttons([offer], width)

    def _prompt(self, forecast: Forecast | None, width: int) -> list[Row]:
        board, name = self.board, self.session.table.name_of
        if not board.seats:
            return prompt.welcome(width)
        if board.over:
            return prompt.result(board, width)
        rows = []
        if forecast and forecast.whole_match:
            if forecast.is_firm:
                rows += paragraph(forecast.summary(name), width, "muted")[:2]
            for warning in forecast.warnings(name):
                rows += paragraph(f"! {warning}", width, "warn")
        odds = self.session.table.odds() if self.settings.odds and not self.missing else Odds({})
        if self.suggestion:
            words = self.session.table.spell(self.suggestion)
            rows += prompt.buttons(
                [(".", f"Same again? Set {words}", submitting(self.suggestion))], width
            )
        partial = replace(self.partial, cursor=self.partial.cursor or self.last_pick)
        quick, late = self.settings.quick, tuple(self.late.values())
        return rows + prompt.question(
            board, self._keys, odds.chances, odds.remark, width, partial, quick=quick, late=late
        )

    def partial_text(self) -> str:
        """What the keys so far are waiting for."""
        partial, board = self.partial, self.board
        if partial.cursor:
            word = next(offer.title for offer in self.offers if offer.id == partial.cursor)
            return f"Enter takes {word}{', or press a number' if self.settings.quick else ''}"
        if partial.doubt and (step := partial.step(board)):
            who = listed(map(self.session.table.name_of, board.asked))
            return f"Enter gives it to {who}: {step.text}"
        if partial.digit:
            return f"Another digit, or Enter for {partial.digit}"
        if partial.faces:
            return count(partial.missing(board), "more die", "more dice")
        if partial.going_back:
            return f"Key the roll: {partial.going_back.step.text}"
        return f"Passing over {listed(step.label for step in board.steps[: partial.passed])}"

    def key_hints(self, width: int) -> Row:
        """Undo and redo say what they would do; other keys follow while there is room."""
        undo, redo = self.session.steps.next_undo(), self.session.steps.next_redo()
        room = 32 if width >= stage.WIDE else 15 if undo and redo else 20
        quick = self.settings.quick
        back, forward = ("/", "*") if quick else ("^z", "^y")
        row = keys(
            (
                back,
                f"Undo {_first_words(undo, room)}".strip(),
                submitting(Undo()) if undo else None,
            ),
            (
                forward,
                f"Redo {_first_words(redo, room)}".strip(),
                submitting(Redo()) if redo else None,
            ),
        )
        if self.missing:
            row += keys(("esc", "Not now", Action("clear")))
        for hint in _QUICK_HINTS if quick else _HINTS:
            if size(row) + size(keys(hint)) > width + 1:
                break
            row += keys(hint)
        return row


def _first_words(text: str, width: int) -> str:
    """As much of `text` as fits, cut at a colon or else between words, where it can be."""
    cut = fitted(text, width)
    if cut == text or " " not in cut:
        return cut
    return cut.partition(": ")[0] if ": " in cut else f"{cut.rpartition(' ')[0].rstrip(',')}…"
