"""The form that sets up a match. It builds the same entries that a GM could type."""

from collections.abc import Sequence
from functools import partial
from itertools import count, filterfalse, starmap
from typing import ClassVar

from msgspec import Struct
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Collapsible, Input, Label, Select

from companion.engine.display.form import Values
from companion.engine.entries.new_match import rematch_terms
from companion.engine.replay.entry import Entry
from companion.errors import CompanionError
from companion.games import CATALOG
from companion.reports.arrivals import Guest
from companion.reports.layout import fitted
from companion.session.group.known_characters import KnownCharacters
from companion.session.group.people import People, game_key
from companion.text import fold, name_key, sentence
from companion.tui.actions import Action
from companion.tui.background import LiveForecast
from companion.tui.builder.fields import FieldWidgets, labelled
from companion.tui.builder.ready_made import ReadyMadeScreen
from companion.tui.builder.screen import BuilderScreen
from companion.tui.canvas import Canvas
from companion.tui.draft import Draft, draft, options_form
from companion.tui.draw.rows import Hint, Row, Span, flow, keys, paragraph
from companion.tui.input.entry_line import SafeInput
from companion.tui.input.readback import Notice, refusal
from companion.tui.new_night import named
from companion.tui.players_field import PlayersField
from companion.tui.screens.base import FORMS_CSS, CanvasScreen, title_bar
from companion.tui.screens.question import same_game, same_person
from companion.tui.team_picker import TeamPicker

_OFFERED = 8
_REFRESH_SECONDS = 0.25
_MORE = "More house rules"


class Start(Struct, frozen=True):
    """The name of the session to create, if any, and the entries that start the match."""

    session: str
    commands: Sequence[Entry]


def _beside(label: str, row: Row) -> Row:
    """A row in line with the form's fields."""
    return [Span(f"{label:9}", "strong"), *row]


class SetupScreen(CanvasScreen[Start | None]):
    CSS_PATH = FORMS_CSS
    AUTO_FOCUS = "#players"
    HEADING = "New match"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("ctrl+s,f5", "start"),
        Binding("ctrl+r,f2", "edit_characters"),
        Binding("ctrl+t", "move"),
        Binding("ctrl+o", "next_boss"),
    ]

    def __init__(
        self, people: People, *, odds: bool, session: str = "", guests: Sequence[Guest] = ()
    ) -> None:
        """With a `session` name to suggest, the form also names a new session.

        The `guests` are seated after the last match's players.
        """
        super().__init__()
        self._now, self._odds, self._people = people.now, odds, people
        self._characters, self._guests = KnownCharacters(people), guests
        self._games, self._game = people.games(), self._likely_game()
        self._spec = self._games[self._game].spec
        self._session = (
            SafeInput(session, id="session", compact=True, classes="wide") if session else None
        )
        self._players = PlayersField(self._spec.teams, self._now.roster)
        self._teams = TeamPicker(self._players, self._characters)
        self._fields = FieldWidgets(options_form(self._spec, {}))
        self._forecaster = LiveForecast(self, self.redraw)
        self._draft = Draft([])
        self._session_name = ""
        # The entry that keeps, as the title, a name that no file can have.
        self._titling: list[Entry] = []

    def _likely_game(self) -> str:
        """The last one played or, for a first match, one with characters if all have made one."""
        if self._now.info:
            return game_key(self._now.info)
        all_ready = self._guests and all(guest.character for guest in self._guests)
        return next(spec.id for spec in CATALOG.games.values() if spec.characters or not all_ready)

    def _likely_sides(self) -> Sequence[Sequence[str]]:
        return rematch_terms(self._now)[1] if self._now.info else []

    def compose(self) -> ComposeResult:
        games = [(Text(choice.title), key) for key, choice in self._games.items()]
        yield title_bar(self.HEADING)
        with VerticalScroll(classes="form", can_focus=False):
            if self._session:
                yield labelled("Session", self._session)
            yield labelled(
                "Game",
                Select(games, value=self._game, allow_blank=False, id="game", compact=True),
            )
            yield Canvas(self._draw_about, "about", fit=True)
            yield from self._player_fields()
            yield Canvas(self._draw_people, "people", fit=True)
            yield Vertical(*self._option_fields(), id="options")
        yield Canvas(self._draw_verdict, "verdict", fit=True)
        yield Canvas(lambda *_: [keys(*self._hints())], "keys")

    def _player_fields(self) -> ComposeResult:
        yield labelled("Players", self._players)

    def _option_fields(self) -> list[Widget]:
        """The common options, and then the rest: folded away, unless one of them is set."""
        options, last = self._spec.options, self._games[self._game].options
        self._fields = FieldWidgets(options_form(self._spec, last))
        fields = zip(options, self._fields.form.fields, strict=True)
        rows = {
            o: labelled(one.label, self._fields.widgets[one.key], one.help) for o, one in fields
        }
        common: list[Widget] = [rows[o] for o in options if o.common]
        rest = [o for o in options if not o.common]
        if not rest:
            return common
        usual = self._spec.options_for([""], {})
        changed = any(o.key in last and last[o.key] != getattr(usual, o.key) for o in rest)
        more = Collapsible(*(rows[o] for o in rest), title=_MORE, collapsed=not changed)
        return [*common, more]

    def on_mount(self) -> None:
        self._players.set_sides(self._likely_sides())
        self.action_seat(*(guest.name for guest in self._guests))
        self.set_interval(_REFRESH_SECONDS, self._follow_phones)
        self._check()

    def _follow_phones(self) -> None:
        if self._people.refresh():
            self._now = self._people.now
            self._players.roster = self._now.roster
            self._check()

    async def on_select_changed(self, changed: Select.Changed) -> None:
        if changed.select.id == "game" and changed.value != self._game:
            self._game, options = str(changed.value), self.query_one("#options")
            self._spec = self._games[self._game].spec
            self._players.teams = self._spec.teams
            fields = self._option_fields()
            await options.remove_children()
            await options.mount_all(fields)
        elif (menu := self._fields.field_of(changed.select)) and changed.select.parent:
            meaning = next(choice.gist for choice in menu.choices if choice.id == changed.value)
            changed.select.parent.query_one(".about", Label).update(sentence(meaning) or menu.help)
        self._check()

    def on_key(self, event: events.Key) -> None:
        """Among the players' names, the arrows step through the games."""
        if event.key in ("up", "down") and self.focused is self._players:
            event.stop()
            self.action_next_game(1 if event.key == "down" else -1)

    def action_next_game(self, step: int) -> None:
        games, menu = list(self._games), self.query_one("#game", Select)
        menu.value = games[(games.index(str(menu.value)) + step) % len(games)]

    def on_input_changed(self) -> None:
        self._check()

    def on_input_submitted(self) -> None:
        self.action_start()

    def on_descendant_focus(self) -> None:
        self.redraw()

    def _chosen_options(self) -> dict[str, str]:
        """Those that are not left as they usually are."""
        usual = options_form(self._spec, {}).values.values()
        shown = zip(self._spec.options, self._fields.values().values(), usual, strict=True)
        return {o.key: now[0].strip() for o, now, was in shown if now[0].strip() != was[0]}

    def _follow_boss(self) -> None:
        for key, value in self._teams.changed_options(has_bosses=self._has_bosses).items():
            if isinstance(widget := self._fields.widgets.get(f"option-{key}"), Input):
                widget.value = value

    @property
    def _has_bosses(self) -> bool:
        return self._spec.teams == "always" and self._spec.characters is not None

    def _check(self) -> None:
        self._follow_boss()
        try:
            self._session_name, self._titling = (
                named(self._session.value) if self._session else ("", [])
            )
            players, options = self._players.value, self._chosen_options()
            self._draft = draft(self._now, self._spec, players, self._characters, options)
        except (CompanionError, OSError) as error:
            self._draft = Draft([refusal(error, final=False)])
        after = self._draft.after
        simulation = self._spec.simulation(after) if after else None
        self._forecaster.follow(simulation if simulation and simulation.whole_match else None)
        self.redraw()

    def _draw_about(self, width: int, _: int) -> list[Row]:
        return [*paragraph(self._spec.help, width, "muted", " " * 9), []]

    def _offered_names(self, seated: list[str]) -> list[str]:
        """People who could be added with a click, and a stand-in for someone new."""
        taken = set(map(name_key, seated))
        free = [name for folded, name in self._people.names.items() if folded not in taken]
        if not self._spec.characters:
            free = list(filterfalse(self._characters.is_boss, free))
        stand_in = next(f"Player {n}" for n in count(len(seated) + 1) if f"player {n}" not in taken)
        return [*free[:_OFFERED], stand_in]

    def _draw_people(self, width: int, _: int) -> list[Row]:
        seated = self._players.seated()
        items = [
            [Span(f" + {fitted(name, 16)} ", "button", Action("seat", (name,)))]
            for name in self._offered_names(seated)
        ]
        if seated and items:
            items.append([Span(" Remove last ", "button", Action("unseat"))])
        rows = flow(items, width - 9, " ")
        if self._spec.teams == "always":
            teams = self._teams.rows(width - 9, self._character, has_bosses=self._has_bosses)
            return [*(_beside("", row) for row in rows), *starmap(_beside, teams), []]
        if self._spec.characters:
            rows += flow(map(self._character, seated), width - 9, "   ")
        return [*(_beside("", row) for row in rows), []]

    def _character(self, name: str) -> Row:
        title, action = self._characters.title_of(name), Action("build", (name,))
        what = Span(title, "accent", action) if title else Span("no character yet", "warn", action)
        return [Span(f"✎ {fitted(name, 16)}: ", "", action), what]

    def _draw_verdict(self, width: int, _: int) -> list[Row]:
        notices, after = self._draft.notices, self._draft.after
        if after and self._titling:
            kept = f"That is the night's title; the session's name is {self._session_name}."
            notices = [Notice(kept, "muted"), *notices]
        if after and (forecast := self._forecaster.forecast):
            name = after.roster.name
            warnings = [Notice(f"! {warning}", "warn") for warning in forecast.warnings(name)]
            notices = [*warnings, *notices]
            # Teams are arranged here, so their chances show even if the table hides the odds.
            if forecast.is_firm and (self._odds or self._spec.teams == "always"):
                notices.insert(0, Notice(forecast.summary(name), "muted"))
            elif forecast.is_firm:
                notices.insert(0, Notice(f"Length: {forecast.length()}", "muted"))
        return [row for one in notices for row in paragraph(one.text, width, one.role)[:3]]

    def _hints(self) -> list[Hint]:
        hints: list[Hint] = [
            ("⏎" if isinstance(self.focused, Input) else "^s", "Start", Action("start"))
        ]
        if self.focused is self._players:
            hints.append(("↑↓", "Game", Action("next_game", (1,))))
        if self.focused is self._players and self._has_bosses:
            hints += [("^t", "Move", Action("move")), ("^o", "Boss", Action("next_boss"))]
        else:
            hints.append(("tab", "Next field", Action("focus_next", namespace="app")))
        if self._spec.characters:
            hints.append(("^r", "Edit characters", Action("edit_characters")))
        return [*hints, ("esc", "Cancel", Action("cancel"))]

    def action_cancel(self) -> None:
        self.dismiss(None)

    def action_seat(self, *names: str) -> None:
        seated = self._players.seated()
        bosses = list(filter(self._characters.is_boss, seated))
        self._players.seat(list(dict.fromkeys([*seated, *names])), closed=bosses)

    def action_unseat(self) -> None:
        self._players.seat(self._players.seated()[:-1])

    def action_move(self, name: str = "") -> None:
        if self._spec.teams == "always":
            self._players.move(name or self._players.name_at_cursor())

    def action_halve(self) -> None:
        self._teams.halve()

    def action_next_boss(self) -> None:
        self.action_boss(self._teams.next_boss())

    def action_boss(self, name: str) -> None:
        if self._has_bosses:
            self._teams.pick_boss(name)
            self._check()

    def action_start(self) -> None:
        self._follow_phones()
        self._check()
        seated = self._players.seated()
        for name in filterfalse(self._characters.is_boss, seated):
            if known := self._people.lookalike(name, seated):
                self.app.push_screen(same_person(name, known), partial(self._start_as, name))
                return
        for option, widget in zip(self._spec.options, self._fields.widgets.values(), strict=True):
            typed = self._chosen_options().get(option.key, "")
            if option.names_game and typed and (known := self._people.lookalike_game(typed)):
                self.app.push_screen(same_game(typed, known), partial(self._start_with, widget))
                return
        if self._draft.commands:
            entries = [*self._titling, *self._people.opening, *self._draft.commands]
            self.dismiss(Start(self._session_name, entries))
        elif self._draft.unbuilt:
            self._pick_character(self._draft.unbuilt[0])

    def _pick_character(self, name: str) -> None:
        """Once the player has one, starting goes on."""

        def built(made: list[Entry] | None) -> None:
            if made:
                self.call_later(self.action_start)

        def picked(values: Values | None) -> None:
            if values:
                self._characters.add(name, values)
                self.call_later(self.action_start)
            elif values is not None:
                self.app.push_screen(BuilderScreen(self._characters, name), built)

        seats = [fold(seated) for seated in self._players.seated()]
        seat = seats.index(fold(name)) if fold(name) in seats else 0
        self.app.push_screen(ReadyMadeScreen(self._characters, name, seat), picked)

    def _start_with(self, widget: Widget, meant: str | None) -> None:
        if meant and isinstance(widget, Input):
            widget.value = meant
        self.call_later(self.action_start)

    def _start_as(self, typed: str, meant: str | None) -> None:
        self._players.rename(typed, meant or typed)
        self.call_later(self.action_start)

    def action_edit_characters(self) -> None:
        if self._spec.characters:
            self.action_build(*self._players.seated())

    def action_build(self, *names: str) -> None:
        """Open the builder for each of the players in turn, until one is cancelled."""

        def closed(made: list[Entry] | None) -> None:
            if made:
                self._check()
                self.action_build(*names[1:])

        if names:
            self.app.push_screen(BuilderScreen(self._characters, names[0]), closed)
