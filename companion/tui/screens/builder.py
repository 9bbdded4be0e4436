"""The form that builds a character."""

from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Label, OptionList, Select, SelectionList

from companion.entries import Character
from companion.errors import Refusal
from companion.language import names
from companion.language.help import SKILLED_MAGE, ability_help, class_gist, race_help
from companion.language.reader import read_entry
from companion.language.setup import build_words
from companion.projection.play import Frame, Play
from companion.rules.duel.build import POINTS, Build
from companion.rules.duel.classes import CLASSES
from companion.rules.duel.races import RACES
from companion.rules.duel.spells import SPELLS
from companion.story.line import stressed
from companion.story.wording import build_text, quoted
from companion.text import fold
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Row, keys, paragraph
from companion.tui.entry_line import SafeInput
from companion.tui.readback import refusal
from companion.tui.screens.base import CanvasScreen, title_bar
from companion.tui.screens.forms import People, field

_STARTER = Build("elf", "warrior", 3, ("flameburst",))


def _listing(name: str, width: int, gist: str) -> Content:
    return Content.assemble(f"{name:{width}} ", (gist, "dim"))


class BuilderScreen(CanvasScreen[Character | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "perform('cancel')"),
        Binding("f5", "perform('save')"),
    ]

    def __init__(self, frame: Frame, people: People | None = None, name: str = "") -> None:
        """A `name` that is given cannot be changed here."""
        super().__init__()
        self._frame, self._people = frame, people or People(frame.roster)
        self._player = SafeInput(
            name, "Ann", id="name", compact=True, classes="wide", disabled=bool(name)
        )
        splits = [(f"{atk} + {POINTS - atk}", atk) for atk in range(POINTS + 1)]
        self._points = Select(
            splits, value=_STARTER.atk, allow_blank=False, id="points", compact=True
        )
        races = (
            _listing(r.name, 9, f"d12: {r.boon}" if r.rolls else race_help(r))
            for r in RACES.values()
        )
        self._races = OptionList(*races, id="race", compact=True)
        roles = (_listing(role.name, 11, class_gist(role)) for role in CLASSES.values())
        self._roles = OptionList(*roles, id="class", compact=True)
        spells = ((spell.name, id) for id, spell in SPELLS.items())
        self._spells = SelectionList[str](*spells, id="spells", compact=True)

    def compose(self) -> ComposeResult:
        yield title_bar("Build a character")
        with VerticalScroll(classes="form", can_focus=False):
            yield field("Name", self._player)
            yield field("Points", self._points, f"{POINTS} points, split as Atk + Def")
            with Horizontal(id="lists"):
                yield Vertical(Label("Race"), self._races)
                yield Vertical(Label("Class"), self._roles)
                yield Vertical(Label("Spells: two"), self._spells, id="spell-column")
            yield Canvas(self._draw_about, "about", fit=True)
        yield Canvas(self._draw_verdict, "verdict", fit=True)
        hints = keys(
            ("f5", "Done", "save"),
            ("tab", "Next field", "next"),
            ("↑↓", "Choose", "next"),
            ("space", "Tick a spell", "next"),
            ("esc", "Cancel", "cancel"),
        )
        yield Canvas(lambda *_: [hints], "keys")

    def on_mount(self) -> None:
        self._load(self._people.builds.get(fold(self._player.value), _STARTER))

    def _load(self, build: Build) -> None:
        self._points.value = build.atk
        self._races.highlighted = list(RACES).index(build.race)
        self._roles.highlighted = list(CLASSES).index(build.role) if build.role else 0
        self._spells.deselect_all()
        for spell in build.spells:
            self._spells.select(spell)

    def on_input_changed(self, changed: Input.Changed) -> None:
        if earlier := self._people.builds.get(fold(changed.value.strip())):
            self._load(earlier)
        self.redraw()

    def on_input_submitted(self) -> None:
        self.focus_next()

    def on_option_list_option_highlighted(self) -> None:
        build = self._build()
        self._roles.disabled = not build.role
        self._spells.disabled = bool(build.role) and CLASSES[build.role].all_spells
        self.redraw()

    def on_select_changed(self) -> None:
        self.redraw()

    on_selection_list_selected_changed = on_select_changed
    on_selection_list_selection_highlighted = on_select_changed
    on_descendant_focus = on_select_changed

    def _build(self) -> Build:
        race = list(RACES.values())[self._races.highlighted or 0]
        role = None if race.classless else list(CLASSES.values())[self._roles.highlighted or 0]
        spells = () if role and role.all_spells else tuple(self._spells.selected)
        atk = self._points.value if isinstance(self._points.value, int) else _STARTER.atk
        return Build(race.id, role.id if role else "", atk, spells)

    def _character(self) -> Character:
        name = names.checked(self._player.value.strip())
        entry = read_entry(f"character {quoted(name)} {build_words(self._build())}", self._frame)
        Play(self._frame).apply(entry)
        assert isinstance(entry, Character)
        return entry

    def _draw_about(self, width: int, _: int) -> list[Row]:
        build = self._build()
        if self.focused is self._spells:
            spell = list(SPELLS.values())[self._spells.highlighted or 0]
            told = [(spell.name, ability_help(spell))]
        elif self.focused is self._roles and build.role:
            role = CLASSES[build.role]
            told = [(skill.name, ability_help(skill)) for skill in role.skills]
            told += [("Skilled Mage", SKILLED_MAGE)] * role.skilled_mage
        else:
            told = [(RACES[build.race].name, race_help(RACES[build.race]))]
        return [
            row
            for name, text in told
            for row in paragraph(f"{stressed(name)}: {text}", width, "", "")
        ]

    def _draw_verdict(self, width: int, _: int) -> list[Row]:
        try:
            made = self._character()
        except Refusal as error:
            text, role = refusal(error, final=False)
            return paragraph(text, width, role)
        return paragraph(f"{made.name}: {stressed(build_text(made.build))}", width, "good")

    def perform(self, action: str) -> bool:
        if action == "cancel":
            self.dismiss(None)
        elif action == "next":
            self.focus_next()
        elif action == "save":
            with suppress(Refusal):  # The line at the foot already says why.
                self.dismiss(self._character())
        else:
            return False
        return True
