"""The form that sets up a match. It writes the same lines that a GM could type."""

import re
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, Label, Select

from companion.entries import Character
from companion.errors import CompanionError, Refusal
from companion.language import line_up, names
from companion.language.reader import read_entry
from companion.language.words import QUOTES, Words
from companion.projection.play import Frame, Play
from companion.rules.games import GAMES, options_for
from companion.rules.options import Option
from companion.story.layout import fitted
from companion.story.line import Kind
from companion.story.log import lines_of
from companion.story.phrase import build_words, quoted
from companion.story.wording import build_name
from companion.table import sessions
from companion.text import fold, listed, sentence
from companion.tui.background import Forecaster
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Row, Span, flow, keys, paragraph
from companion.tui.entry_line import SafeInput
from companion.tui.screens.base import CanvasScreen, title_bar
from companion.tui.screens.builder import BuilderScreen
from companion.tui.screens.forms import People, field

_OFFERED = 8


class Start(NamedTuple):
    session: str
    lines: list[str]


class SetupScreen(CanvasScreen[Start | None]):
    AUTO_FOCUS = "#players"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "perform('cancel')"),
        Binding("f5", "perform('start')"),
        Binding("f2", "perform('edit')"),
    ]

    def __init__(self, frame: Frame, *, odds: bool, session: str = "") -> None:
        """With a `session` name to suggest, the form also names a new session."""
        super().__init__()
        self._frame, self._odds, self._people = frame, odds, People(frame.roster)
        self._game = frame.setup.game if frame.setup else next(iter(GAMES))
        sides = line_up.again(frame)[1] if frame.setup else ()
        seated = ", ".join(quoted(name) for side in sides for name in side)
        self._session = (
            SafeInput(session, id="session", compact=True, classes="wide") if session else None
        )
        self._players = SafeInput(
            seated,
            "Ann, Bob, Cat (in seat order)",
            id="players",
            compact=True,
            classes="wide",
            select_on_focus=False,
        )
        self._fields: dict[str, Input | Select[str]] = {}
        self._forecaster = Forecaster(self.redraw)
        self._verdict: list[tuple[str, str]] = []
        self._checked, self._to_build = frame, list[str]()

    def compose(self) -> ComposeResult:
        games = [(kind.title, id) for id, kind in GAMES.items()]
        yield title_bar("New match")
        with VerticalScroll(classes="form", can_focus=False):
            if self._session:
                yield field("Session", self._session)
            yield field(
                "Game", Select(games, value=self._game, allow_blank=False, id="game", compact=True)
            )
            yield Canvas(self._draw_about, "about", fit=True)
            yield field("Players", self._players)
            yield Canvas(self._draw_people, "people", fit=True)
            yield Vertical(*self._option_fields(), id="options")
        yield Canvas(self._draw_verdict, "verdict", fit=True)
        yield Canvas(self._draw_keys, "keys")

    def _option_fields(self) -> list[Widget]:
        self._fields = {option.key: self._control(option) for option in GAMES[self._game].options}
        return [field(o.title, self._fields[o.key], o.help) for o in GAMES[self._game].options]

    def _control(self, option: Option) -> Input | Select[str]:
        id, last = f"option-{option.key}", self._frame.setup
        same = (
            last
            and last.game == self._game
            and option.key in last.typed + last.kept
            and option.values
        )
        kept = str(getattr(last.options, option.key)) if last and same else ""
        if option.values and not isinstance(option.values, range):
            choices = [(str(value), str(value)) for value in option.values]
            return Select(
                choices, value=kept or choices[0][1], allow_blank=False, id=id, compact=True
            )
        usual = getattr(options_for(self._game, [""], {}), option.key)
        return SafeInput(kept, "auto" if usual in ("", 1) else str(usual), id=id, compact=True)

    def on_mount(self) -> None:
        self.run_worker(self._forecaster.work())
        self._check()

    async def on_select_changed(self, changed: Select.Changed) -> None:
        if changed.select.id == "game" and changed.value != self._game:
            self._game, options = str(changed.value), self.query_one("#options")
            fields = self._option_fields()
            await options.remove_children()
            await options.mount_all(fields)
        for option in GAMES[self._game].options:
            if (
                option.meanings
                and changed.select is self._fields[option.key]
                and changed.select.parent
            ):
                about = changed.select.parent.query_one(".about", Label)
                about.update(sentence(option.meaning(changed.value)))
        self._check()

    def on_input_changed(self) -> None:
        self._check()

    def on_input_submitted(self) -> None:
        self.perform("start")

    def _names(self) -> list[str]:
        """Commas part the names if there are any, so that `Old Bob` needs no quotes."""
        typed = self._players.value.replace("+", ",")
        if "," in typed and not re.search(f"[{QUOTES}]", typed):
            return [name.strip() for name in typed.split(",") if name.strip()]
        return [word.text for word in iter(Words(typed).take, None)]

    def _seated(self) -> list[str]:
        try:
            return self._names()
        except Refusal:
            return []

    def _unbuilt(self) -> list[str]:
        needed = self._seated() if GAMES[self._game].characters else []
        return [name for name in needed if fold(name) not in self._people.builds]

    def _lines(self) -> list[str]:
        kind, roster = GAMES[self._game], self._frame.roster
        seated, lines = [names.checked(name) for name in self._names()], []
        for name in seated if kind.characters else []:
            build = self._people.builds.get(fold(name))
            if build and build != roster.builds.get(roster.id_of(name)):
                lines.append(f"character {quoted(name)} {build_words(build)}")
        size = kind.side_size
        words = [quoted("+".join(seated[i : i + size])) for i in range(0, len(seated), size)]
        for option in kind.options:
            control = self._fields[option.key]
            value = str(control.value).strip() if isinstance(control.value, str) else ""
            if value and not (isinstance(control, Select) and value == str(option.values[0])):
                words.append(f"{option.key}={quoted(value)}")
        return [*lines, " ".join(["new", self._game, *words])]

    def _check(self) -> list[str]:
        """Try the form's lines on a copy of the table. Gives them if they would be accepted."""
        frame, lines, self._to_build = self._frame, [], []
        try:
            if self._session and sessions.locate(self._session.value.strip()).exists():
                raise Refusal("A session has that name already: choose another, or resume it")
            wanted = self._lines()
            if unbuilt := self._unbuilt():
                self._to_build = unbuilt
                self._verdict = [(f"Enter builds a character for {listed(unbuilt)}.", "good")]
            elif not self._names():
                self._verdict = [("Type the players' names, or click them.", "muted")]
            else:
                for line in wanted:
                    entry = read_entry(line, frame)
                    frame = Play(frame).apply(entry)
                warnings = [
                    n for n in lines_of(entry, frame, frame.roster) if n.kind is Kind.WARNING
                ]
                self._verdict = [(f"! {n.text}", "warn") for n in warnings] + [
                    (f"⏎ {line}", "good")
                ]
                lines = wanted
        except (CompanionError, OSError) as error:
            self._verdict = [(f"✗ {error}", "warn")]
        self._checked = frame
        self._forecaster.follow(
            frame.mark if lines and self._odds and GAMES[self._game].characters else None
        )
        self.redraw()
        return lines

    def _draw_about(self, width: int, _: int) -> list[Row]:
        return [*paragraph(GAMES[self._game].help, width, "muted", " " * 9), []]

    def _draw_people(self, width: int, _: int) -> list[Row]:
        seated = self._seated()
        taken = set(map(fold, seated))
        free = [name for folded, name in self._people.names.items() if folded not in taken]
        stand_in = next(f"Player {n}" for n in range(1, 10_000) if f"player {n}" not in taken)
        items = [
            [Span(f" + {fitted(n, 16)} ", "button", f"seat {n}")]
            for n in (*free[:_OFFERED], stand_in)
        ]
        items += [[Span(" − last ", "button", "unseat")]] * bool(seated)
        rows = flow(items, width - 9, " ")
        if GAMES[self._game].characters:
            size, cards = GAMES[self._game].side_size, list(map(self._character, seated))
            sides = (cards[i : i + size] for i in range(0, len(cards), size))
            joined = (
                [s for card in side for s in (Span(" + ", "strong"), *card)] for side in sides
            )
            rows += flow((side[1:] for side in joined), width - 9, "   ")
        return [*([Span(" " * 9), *row] for row in rows), []]

    def _character(self, name: str) -> Row:
        build, action = self._people.builds.get(fold(name)), f"build {name}"
        what = (
            Span(build_name(build), "accent", action)
            if build
            else Span("no character yet", "warn", action)
        )
        return [Span(f"✎ {fitted(name, 16)}: ", "", action), what]

    def _draw_verdict(self, width: int, _: int) -> list[Row]:
        lines, name = self._verdict, self._checked.roster.name
        if forecast := self._forecaster.forecast:
            warnings = [(f"! {warning}", "warn") for warning in forecast.warnings(name)]
            lines = [(forecast.summary(name), "muted"), *warnings, *lines]
        return [row for text, role in lines for row in paragraph(text, width, role)[:3]]

    def _draw_keys(self, *_: int) -> list[Row]:
        edit = [("f2", "Edit characters", "edit")] * GAMES[self._game].characters
        return [
            keys(
                ("f5", "Start", "start"),
                ("tab", "Next field", "next"),
                *edit,
                ("esc", "Cancel", "cancel"),
            )
        ]

    def perform(self, action: str) -> bool:
        word, _, name = action.partition(" ")
        if word == "cancel":
            self.dismiss(None)
        elif word == "next":
            self.focus_next()
        elif word in ("seat", "unseat"):
            seated = [*self._seated(), name] if name else self._seated()[:-1]
            commas = any("," in name for name in seated)
            self._players.value = "".join(f"{quoted(n) if commas else n}, " for n in seated)
            self._players.cursor_position = len(self._players.value)
        elif word in ("build", "edit"):
            self._build([name] if name else self._seated() * GAMES[self._game].characters)
        elif word != "start":
            return False
        elif lines := self._check():
            self.dismiss(Start(self._session.value.strip() if self._session else "", lines))
        else:
            self._build(self._to_build)
        return True

    def _build(self, waiting: list[str]) -> None:
        def built(made: Character | None) -> None:
            if made:
                self._people.builds[fold(made.name)] = made.build
                self._check()
                self._build(waiting[1:])

        if waiting:
            self.app.push_screen(BuilderScreen(self._frame, self._people, waiting[0]), built)
