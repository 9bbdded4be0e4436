"""The form that sets up a match. It writes the same lines that a GM could type."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, Label, Select

from companion.entries import Character
from companion.errors import CompanionError, Refusal
from companion.language import line_up
from companion.projection.play import Frame
from companion.rules.games import GAMES, options_for
from companion.rules.options import Option
from companion.story.layout import fitted
from companion.story.phrase import quoted
from companion.story.wording import build_name
from companion.table import sessions
from companion.text import fold, sentence
from companion.tui.background import Forecaster
from companion.tui.canvas import Canvas
from companion.tui.draft import Draft, draft, names_in
from companion.tui.draw.rows import Row, Span, flow, keys, paragraph
from companion.tui.entry_line import SafeInput
from companion.tui.readback import Notice, refusal
from companion.tui.screens.base import CanvasScreen, title_bar
from companion.tui.screens.builder import BuilderScreen
from companion.tui.screens.forms import People, field

_OFFERED = 8


class Start(NamedTuple):
    session: str
    lines: Sequence[str]


class SetupScreen(CanvasScreen[Start | None]):
    AUTO_FOCUS = "#players"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "perform('cancel')"),
        Binding("f5", "perform('start')"),
        Binding("f2", "perform('edit')"),
    ]

    def __init__(self, frame: Frame, people: People, *, odds: bool, session: str = "") -> None:
        """With a `session` name to suggest, the form also names a new session."""
        super().__init__()
        self._frame, self._odds, self._people = frame, odds, people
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
        self._draft = Draft([])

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
        same = last and last.game == self._game and option.values
        chosen = line_up.options_of(last, last.typed + last.kept) if last and same else {}
        kept = str(chosen.get(option.key, ""))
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

    def _seated(self) -> list[str]:
        try:
            return names_in(self._players.value)
        except Refusal:
            return []

    def _chosen_options(self) -> dict[str, str]:
        chosen = {}
        for option in GAMES[self._game].options:
            control = self._fields[option.key]
            usual = str(option.values[0]) if isinstance(control, Select) else ""
            if isinstance(control.value, str) and control.value.strip() != usual:
                chosen[option.key] = control.value.strip()
        return chosen

    def _check(self) -> None:
        try:
            if self._session and sessions.locate(self._session.value.strip()).exists():
                raise Refusal("A session has that name already: choose another, or resume it")
            players, builds = self._players.value, self._people.builds
            self._draft = draft(self._frame, self._game, players, builds, self._chosen_options())
        except (CompanionError, OSError) as error:
            self._draft = Draft([refusal(error, final=False)])
        wanted = self._odds and GAMES[self._game].characters
        self._forecaster.follow(self._draft.frame.mark if wanted else None)
        self.redraw()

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
        notices, name = self._draft.notices, self._draft.frame.roster.name
        if forecast := self._forecaster.forecast:
            warnings = [Notice(f"! {warning}", "warn") for warning in forecast.warnings(name)]
            notices = [Notice(forecast.summary(name), "muted"), *warnings, *notices]
        return [row for one in notices for row in paragraph(one.text, width, one.role)[:3]]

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
        elif word == "start":
            self._start()
        else:
            return False
        return True

    def _start(self) -> None:
        self._check()
        if self._draft.lines:
            session = self._session.value.strip() if self._session else ""
            self.dismiss(Start(session, self._draft.lines))
        else:
            self._build(self._draft.unbuilt)

    def _build(self, waiting: Sequence[str]) -> None:
        def built(made: Character | None) -> None:
            if made:
                self._people.builds[fold(made.name)] = made.build
                self._check()
                self._build(waiting[1:])

        if waiting:
            self.app.push_screen(BuilderScreen(self._frame, self._people, waiting[0]), built)
