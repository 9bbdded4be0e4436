"""The form that builds a character."""

from contextlib import suppress
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Label, OptionList, Select

from companion.engine.display.styled import strong
from companion.engine.replay.entry import Entry
from companion.errors import Refusal
from companion.games.duel.prose.help import SKILLED_MAGE
from companion.games.duel.prose.wording import ability_help, loadout_text, race_help
from companion.games.duel.rules.build import HANDICAPS, MOST_SPELLS, POINTS, Build
from companion.games.duel.rules.content.ability import Ability
from companion.games.duel.rules.content.races import RACE_NEEDS, Race
from companion.reports.layout import fitted
from companion.tui.actions import Action
from companion.tui.builder.characters import Choices, KnownCharacters
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Row, Span, flow, keys, paragraph
from companion.tui.input.entry_line import SafeInput
from companion.tui.screens.base import FORMS_CSS, CanvasScreen, title_bar
from companion.tui.screens.forms import field

_STARTER = Choices("", Build(race="elf", role="warrior", atk=3))
_HANDICAP_HELP = f"More or fewer points than the usual {POINTS}, to even out a lopsided match."
_ROUTINE_HELP = "Pick what you use every turn, in order. You then type only their dice."


def _listing(race: Race) -> Content:
    gist = f"d12 of {RACE_NEEDS}+: {race.boon}" if race.rolls else race_help(race)
    return Content.assemble(f"{race.name:9} ", (gist, "dim"))


def _splits(points: int) -> list[tuple[str, int]]:
    return [(f"{atk} + {points - atk}", atk) for atk in range(points + 1)]


class BuilderScreen(CanvasScreen[list[Entry] | None]):
    """Closes with the entries for the character, which it has added to the known ones."""

    CSS_PATH = FORMS_CSS
    AUTO_FOCUS = "#name:enabled, #race"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("ctrl+s,f5", "save"),
        Binding("space", "tick"),
    ]

    def __init__(self, characters: KnownCharacters, name: str = "") -> None:
        """A `name` that is given cannot be changed here."""
        super().__init__()
        self._characters, self._rulebook = characters, characters.rulebook
        self._player = SafeInput(
            name, "Who plays it", id="name", compact=True, classes="wide", disabled=bool(name)
        )
        # The number of points that `_points` lists the splits of.
        self._total = POINTS
        self._points = Select(_splits(POINTS), allow_blank=False, id="points", compact=True)
        totals = [("no handicap" if n == POINTS else f"points={n}", n) for n in HANDICAPS]
        self._handicap = Select(
            totals, value=POINTS, allow_blank=False, id="handicap", compact=True
        )
        races = map(_listing, self._rulebook.races.values())
        self._races = OptionList(*races, id="race", compact=True)
        self._roles = OptionList(
            *(role.name for role in self._rulebook.classes.values()), id="class", compact=True
        )
        # Not a SelectionList, whose ticks differ from its blanks by colour alone.
        self._spells = OptionList(*self._rulebook.spells, id="spells", compact=True)
        self._routines = OptionList(id="routine", compact=True)
        self._routine: tuple[str, ...] = ()
        self._borrowed: Build | None = None
        self._ticked: tuple[str, ...] = ()

    def compose(self) -> ComposeResult:
        yield title_bar("Build a character")
        with VerticalScroll(classes="form", can_focus=False):
            yield field("Name", self._player)
            if self._characters.names() and not self._player.disabled:
                yield Canvas(self._draw_earlier, "people")
            with field("Points", self._points, "split as Atk + Def"):
                yield self._handicap
            with Horizontal(id="lists"):
                yield Vertical(Label("Race"), self._races)
                yield Vertical(Label("Class"), self._roles, id="class-column")
                yield Vertical(
                    Label("Spells (up to 2)"),
                    self._spells,
                    Label("Routine (optional)"),
                    self._routines,
                    id="spell-column",
                )
            yield Canvas(self._draw_about, "about", fit=True)
        yield Canvas(self._draw_verdict, "verdict", fit=True)
        hints = keys(
            ("^s", "Done", Action("save")),
            ("tab", "Next field", Action("focus_next", namespace="app")),
            ("↑↓", "Choose", Action("focus_next", namespace="app")),
            ("space", "Pick", Action("tick")),
            ("esc", "Cancel", Action("cancel")),
        )
        yield Canvas(lambda *_: [hints], "keys")

    def on_mount(self) -> None:
        self._load(self._characters.choices_of(self._player.value) or _STARTER)

    def _load(self, choices: Choices) -> None:
        build, self._routine = choices.build, choices.routine
        self._handicap.value = build.points
        self._share(build.points, build.atk)
        self._races.highlighted = list(self._rulebook.races).index(build.race)
        self._roles.highlighted = (
            list(self._rulebook.classes).index(build.role) if build.role else 0
        )
        self._spells.highlighted = 0
        self._tick(build.spells)

    def _share(self, points: int, atk: int) -> None:
        self._total = points
        self._points.set_options(_splits(points))
        self._points.value = min(atk, points)

    def _tick(self, spells: tuple[str, ...]) -> None:
        """A third spell takes the place of the first."""
        self._ticked = spells[-MOST_SPELLS:]
        for place, (id, spell) in enumerate(self._rulebook.spells.items()):
            known = id in self._ticked or self._spells.disabled
            self._spells.replace_option_prompt_at_index(
                place, f"{'●' if known else '○'} {spell.name}"
            )
        self._list_routine()
        self.redraw()

    def _abilities(self) -> list[Ability]:
        return list(self._rulebook.loadout(self._build()).abilities.values())

    def _list_routine(self) -> None:
        """Show the character's abilities, numbered in the order of the routine."""
        order, cursor = self._choices().routine, self._routines.highlighted or 0
        rows = [
            f"{order.index(a.id) + 1 if a.id in order else '○'} {a.name}" for a in self._abilities()
        ]
        self._routines.set_options(map(Content, rows))
        self._routines.disabled = not rows
        self._routines.highlighted = min(cursor, len(rows) - 1) if rows else None

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if selected.option_list in (self._spells, self._routines):
            self.action_tick()

    def on_input_changed(self, changed: Input.Changed) -> None:
        earlier = self._characters.choices_of(changed.value.strip())
        # On the way to typing Anna, Ann's build is borrowed and then given back.
        if earlier or self._build() == self._borrowed:
            self._load(earlier or _STARTER)
        self._borrowed = self._build() if earlier else None
        self.redraw()

    def on_input_submitted(self) -> None:
        self._races.focus()

    def key_enter(self, event: events.Key) -> None:
        """Enter settles the race or the class, and moves on."""
        if self.focused in (self._races, self._roles):
            event.stop()
            self.focus_next()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self._routines:
            return
        build = self._build()
        self._roles.disabled = not build.role
        self._spells.disabled = bool(build.role) and self._rulebook.classes[build.role].all_spells
        self._tick(self._ticked)

    def on_select_changed(self) -> None:
        points = self._handicap.selection or POINTS
        if points != self._total:
            self._share(points, self._build().atk)
        self.redraw()

    def on_descendant_focus(self) -> None:
        self.redraw()

    def _build(self) -> Build:
        race = list(self._rulebook.races.values())[self._races.highlighted or 0]
        role = (
            None
            if race.classless
            else list(self._rulebook.classes.values())[self._roles.highlighted or 0]
        )
        spells = () if role and role.all_spells else self._ticked
        return Build(
            race=race.id,
            role=role.id if role else "",
            atk=self._points.selection or 0,
            spells=spells,
            points=self._total,
        )

    def _choices(self) -> Choices:
        known = [ability.id for ability in self._abilities()]
        routine = tuple(id for id in self._routine if id in known)
        return Choices(self._player.value.strip(), self._build(), routine)

    def _draw_earlier(self, width: int, _: int) -> list[Row]:
        items = (
            [Span(f" {fitted(name, 16)} ", "button", Action("use_name", (name,)))]
            for name in self._characters.names()
        )
        return [[Span("Earlier  ", "muted"), *flow(items, width - 9, " ")[0]]]

    def _draw_about(self, width: int, _: int) -> list[Row]:
        build = self._build()
        if self.focused is self._routines:
            told = [("Routine", _ROUTINE_HELP)]
        elif self.focused is self._handicap:
            told = [("Handicap", _HANDICAP_HELP)]
        elif self.focused is self._spells:
            spell = list(self._rulebook.spells.values())[self._spells.highlighted or 0]
            told = [(spell.name, ability_help(spell))]
        elif self.focused is not self._roles or not build.role:
            told = [
                (self._rulebook.races[build.race].name, race_help(self._rulebook.races[build.race]))
            ]
        else:
            role = self._rulebook.classes[build.role]
            skills = (self._rulebook.abilities[id] for id in role.skills)
            told = [(skill.name, ability_help(skill)) for skill in skills]
            if role.skilled_mage:
                told.append(("Skilled Mage", SKILLED_MAGE))
            if role.all_spells:
                told.append(("Spells", "knows them all."))
        return [
            row
            for name, text in told
            for row in paragraph(strong(name) + f": {text}", width, "", "")
        ]

    def _draw_verdict(self, width: int, _: int) -> list[Row]:
        made = self._choices()
        if not made.name:
            return paragraph("Type the player's name, and press Enter.", width, "muted")
        try:
            self._characters.entries_of(made)
        except Refusal as error:
            return paragraph(f"✗ {error}", width, "warn")
        plays = strong(loadout_text(self._rulebook.loadout(made.build)))
        rows = paragraph(f"{made.name}: " + plays, width, "good")
        why = self._characters.why_left_out(made.name)
        return [*paragraph(f"! {why}", width, "warn"), *rows] if why else rows

    def action_cancel(self) -> None:
        self.dismiss(None)

    def action_use_name(self, name: str) -> None:
        self._player.value = name

    def action_tick(self) -> None:
        """Pick the highlighted spell or step of the routine, or put it back."""
        if self.focused is self._routines:
            ability = self._abilities()[self._routines.highlighted or 0].id
            others = tuple(id for id in self._routine if id != ability)
            self._routine = others if ability in self._routine else (*others, ability)
            self._list_routine()
        if self.focused is self._spells:
            spell = list(self._rulebook.spells)[self._spells.highlighted or 0]
            others = tuple(id for id in self._ticked if id != spell)
            self._tick(others if spell in self._ticked else (*others, spell))

    def action_save(self) -> None:
        with suppress(Refusal):  # The line at the foot already says why.
            entries = self._characters.entries_of(self._choices())
            self._characters.add(self._choices())
            self.dismiss(entries)
