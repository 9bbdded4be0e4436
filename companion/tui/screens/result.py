"""The form that records the result of any game."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from companion.engine.entries.paper import Result
from companion.engine.parsing.quoting import quoted
from companion.engine.replay.entry import Entry
from companion.errors import Refusal
from companion.games import CATALOG
from companion.reports.layout import fitted
from companion.session.group.people import People
from companion.text import name_key
from companion.tui.actions import Action
from companion.tui.builder.fields import labelled
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Row, Span, flow, keys, paragraph
from companion.tui.input.entry_line import SafeInput
from companion.tui.screens.base import FORMS_CSS, CanvasScreen, title_bar
from companion.tui.screens.question import same_game, same_person

_OFFERED = 12


class ResultScreen(CanvasScreen[list[Entry] | None]):
    CSS_PATH = FORMS_CSS
    AUTO_FOCUS = "#played"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back"),
        Binding("ctrl+s", "save"),
        Binding("down", "next_game(1)"),
        Binding("up", "next_game(-1)"),
    ]

    def __init__(self, people: People, tonight: Sequence[str]) -> None:
        super().__init__()
        self._people, self._names = people, list(tonight or people.names.values())[:_OFFERED]
        titles = (
            spec.title for spec in CATALOG.games.values() if spec.has_dice and spec.teams == "never"
        )
        self._games = [*people.own_games(), *titles][:_OFFERED]
        box = partial(SafeInput, compact=True, classes="wide", select_on_focus=False)
        self._game = box(placeholder="Farkle, or any other", id="played")
        self._won = box(placeholder="Ann (or with chips: Ann +7)", id="won")
        self._lost = box(placeholder="Bob, Cat (or: Bob -3, Cat -4)", id="lost")

    def compose(self) -> ComposeResult:
        yield title_bar("A result")
        with VerticalScroll(classes="form", can_focus=False):
            yield labelled("Game", self._game)
            yield Canvas(partial(self._draw_choices, self._game), "games", fit=True)
            yield labelled("Won", self._won)
            yield Canvas(partial(self._draw_choices, self._won), "winners", fit=True)
            yield labelled("Lost", self._lost)
            yield Canvas(partial(self._draw_choices, self._lost), "losers", fit=True)
        yield Canvas(self._draw_verdict, "verdict", fit=True)
        hints = keys(
            ("⏎", "Next", Action("focus_next", namespace="app")),
            ("↑↓", "Game", Action("next_game", (1,))),
            ("^s", "Record it", Action("save")),
            ("esc", "Cancel", Action("back")),
        )
        yield Canvas(lambda *_: [hints], "keys")

    def _draw_choices(self, box: SafeInput, width: int, _: int) -> list[Row]:
        choices = self._games if box is self._game else self._unplaced()
        items = (
            [Span(f" {fitted(one, 20)} ", "button", Action("put", (box, one)))] for one in choices
        )
        return [*([Span(" " * 9), *row] for row in flow(items, width - 9, " ")), []]

    def _unplaced(self) -> list[str]:
        typed = name_key(f"{self._won.value} {self._lost.value}")
        return [
            n
            for n in self._names
            if not re.search(rf"(?<!\w){re.escape(name_key(n))}(?!\w)", typed)
        ]

    def _result(self) -> Result:
        won, lost = self._won.value, self._lost.value
        if not (won.strip() and lost.strip()):
            raise Refusal("Type or click the game, who won and who lost")
        has_chips = re.search(r"[-+−]\d", won + lost)
        result = Result.of(
            self._game.value, f"{won} {'' if has_chips else 'beat'} {lost}", self._people.now
        )
        self._people.now.after(result)
        return result

    def _draw_verdict(self, width: int, _: int) -> list[Row]:
        try:
            return paragraph(f"^s {self._result().spell(self._people.now)}", width, "good")
        except Refusal as error:
            return paragraph(str(error), width, "warn" if self._lost.value else "muted")

    def on_input_changed(self) -> None:
        self.redraw()

    def on_input_submitted(self) -> None:
        if self.focused is self._lost:
            self.action_save()
        else:
            self.focus_next()

    def action_put(self, box: SafeInput, choice: str) -> None:
        others = box.value.rstrip(", ")
        box.value = (
            choice if box is self._game else ", ".join(filter(None, (others, quoted(choice))))
        )
        box.cursor_position = len(box.value)

    def action_next_game(self, step: int) -> None:
        games, typed = self._games, self._game.value
        place = games.index(typed) + step if typed in games else min(step, 0)
        self.action_put(self._game, games[place % len(games)])

    def action_save(self) -> None:
        with suppress(Refusal):  # The line at the foot already says why.
            self._check(self._result())

    def _check(self, result: Result) -> None:
        """Ask about each name that is close to a known one, and then close with the result."""
        named = result.players_named()
        if game := self._people.lookalike_game(result.game):
            question = same_game(result.game, game)
            self.app.push_screen(
                question,
                lambda meant: self._check(result.model_copy(update={"game": meant or result.game})),
            )
            return
        for name in named:
            if known := self._people.lookalike(name, named):
                self.app.push_screen(
                    same_person(name, known), partial(self._check_as, result, name)
                )
                return
        self.call_later(self._close, result)

    def _check_as(self, result: Result, typed: str, meant: str | None) -> None:
        self._check(result.with_names(lambda name: meant if meant and name == typed else name))

    def _close(self, result: Result) -> None:
        self.dismiss([result])
