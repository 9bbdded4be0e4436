"""The set-up form for a group that is back: who is here tonight, and what they will play."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from companion.text import name_key
from companion.tui.actions import Action
from companion.tui.builder.fields import labelled
from companion.tui.draw.rows import Hint, Row, keys, paragraph
from companion.tui.new_night import LastNight
from companion.tui.screens.setup import SetupScreen, Start

_MOST_LISTED = 24


class NextNightScreen(SetupScreen):
    AUTO_FOCUS = "#here"
    HEADING = "Who is here tonight, and what will you play?"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "tick"), Binding("ctrl+g", "go_on")]

    def __init__(self, last: LastNight, *, odds: bool, session: str) -> None:
        self._last = last
        super().__init__(last.people, odds=odds, session=session)
        self._known = self._people_among([*last.regulars, *last.people.names.values()])[
            :_MOST_LISTED
        ]
        self._here = OptionList(id="here", compact=True)

    def _likely_game(self) -> str:
        return self._last.game

    def _likely_sides(self) -> Sequence[Sequence[str]]:
        return [self._people_among(self._last.regulars)]

    def _people_among(self, names: Iterable[str]) -> list[str]:
        """Those who are people, and not a boss."""
        return [name for name in dict.fromkeys(names) if not self._characters.is_boss(name)]

    def _draw_verdict(self, width: int, height: int) -> list[Row]:
        rows, night = super()._draw_verdict(width, height), self._last.unfinished
        if night is None:
            return rows
        told = paragraph(f"{night.name} was left unfinished: {night.status}.", width, "note")
        return [*told[:2], keys(("^g", "Go on with that match", Action("go_on"))), *rows]

    def action_go_on(self) -> None:
        if self._last.unfinished:
            self.dismiss(Start(str(self._last.unfinished.path), []))

    def _player_fields(self) -> ComposeResult:
        yield labelled("Here", self._here).add_class("list")
        yield from super()._player_fields()

    def _offered_names(self, seated: list[str]) -> list[str]:
        return []

    def _check(self) -> None:
        """The ticks follow the Players field, which also takes new names and sets the seats."""
        seated, cursor = set(map(name_key, self._players.seated())), self._here.highlighted or 0
        marks = (("●" if name_key(name) in seated else "○", name) for name in self._known)
        self._here.set_options([Content(f"{mark} {name}") for mark, name in marks])
        self._here.highlighted = cursor
        super()._check()

    def _hints(self) -> list[Hint]:
        if self.focused is not self._here:
            return super()._hints()
        tick = ("space", "Tick", Action("tick"))
        return [("⏎", "Start", Action("start")), tick, *super()._hints()[1:]]

    def action_tick(self) -> None:
        if self.focused is self._here and self._here.highlighted is not None:
            name, seated = self._known[self._here.highlighted], self._players.seated()
            others = [other for other in seated if name_key(other) != name_key(name)]
            if others == seated:
                self.action_seat(name)
            else:
                self._players.seat(others)

    def on_option_list_option_selected(self) -> None:
        self.action_tick()

    def key_enter(self, event: events.Key) -> None:
        """A click ticks, but Enter starts."""
        if self.focused is self._here:
            event.stop()
            self.action_start()
