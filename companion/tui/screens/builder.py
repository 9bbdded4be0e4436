"""The form that builds a character."""

from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Label, OptionList, Select

from companion.entries import Character
from companion.errors import Refusal
from companion.language import names
from companion.language.help import SKILLED_MAGE, ability_help, race_help
from companion.language.reader import read_entry
from companion.projection.play import Frame, Play
from companion.rules.duel.build import MOST_SPELLS, POINTS, Build
from companion.rules.duel.classes import CLASSES
from companion.rules.duel.races import RACE_NEEDS, RACES, Race
from companion.rules.duel.spells import SPELLS
from companion.story.layout import fitted
from companion.story.line import stressed
from companion.story.phrase import build_words, quoted
from companion.story.wording import build_text
from companion.text import fold
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Row, Span, flow, keys, paragraph
from companion.tui.entry_line import SafeInput
from companion.tui.screens.base import CanvasScreen, title_bar
from companion.tui.screens.forms import People, field

_STARTER = Build("elf", "warrior", 3, ("flameburst",))


def _listing(race: Race) -> Content:
    gist = f"d12 of {RACE_NEEDS}+: {race.boon}" if race.rolls else race_help(race)
    return Content.assemble(f"{race.name:10}", (gist, "dim"))


class BuilderScreen(CanvasScreen[Character | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "perform('cancel')"),
        Binding("f5", "perform('save')"),
        Binding("space", "perform('tick')"),
    ]

    def __init__(self, frame: Frame, people: People, name: str = "") -> None:
        """A `name` that is given cannot be changed here."""
        super().__init__()
        self._frame, self._people = frame, people
        self._player = SafeInput(
            name, "Ann", id="name", compact=True, classes="wide", disabled=bool(name)
        )
        splits = [(f"{atk} + {POINTS - atk}", atk) for atk in range(POINTS + 1)]
        self._points = Select(
            splits, value=_STARTER.atk, allow_blank=False, id="points", compact=True
        )
        races = map(_listing, RACES.values())
        self._races = OptionList(*races, id="race", compact=True)
        self._roles = OptionList(
            *(role.name for role in CLASSES.values()), id="class", compact=True
        )
        # Not a SelectionList, whose ticks differ from its blanks by colour alone.
        self._spells = OptionList(*SPELLS, id="spells", compact=True)
        self._borrowed: Build | None = None
        self._ticked: tuple[str, ...] = ()

    def compose(self) -> ComposeResult:
        yield title_bar("Build a character")
        with VerticalScroll(classes="form", can_focus=False):
            yield field("Name", self._player)
            if self._people.builds and not self._player.disabled:
                yield Canvas(self._draw_earlier, "people")
            yield field("Points", self._points, f"{POINTS} points, split as Atk + Def")
            with Horizontal(id="lists"):
                yield Vertical(Label("Race"), self._races)
                yield Vertical(Label("Class"), self._roles, id="class-column")
                yield Vertical(Label("Spells (up to 2)"), self._spells, id="spell-column")
            yield Canvas(self._draw_about, "about", fit=True)
        yield Canvas(self._draw_verdict, "verdict", fit=True)
        hints = keys(
            ("f5", "Done", "save"),
            ("tab", "Next field", "next"),
            ("↑↓", "Choose", "next"),
            ("space", "Pick a spell", "tick"),
            ("esc", "Cancel", "cancel"),
        )
        yield Canvas(lambda *_: [hints], "keys")

    def on_mount(self) -> None:
        self._load(self._people.builds.get(fold(self._player.value), _STARTER))

    def _load(self, build: Build) -> None:
        self._points.value = build.atk
        self._races.highlighted = list(RACES).index(build.race)
        self._roles.highlighted = list(CLASSES).index(build.role) if build.role else 0
        self._spells.highlighted = 0
        self._tick(build.spells)

    def _tick(self, spells: tuple[str, ...]) -> None:
        """A third spell takes the place of the first."""
        self._ticked = spells[-MOST_SPELLS:]
        for place, (id, spell) in enumerate(SPELLS.items()):
            known = id in self._ticked or self._spells.disabled
            self._spells.replace_option_prompt_at_index(
                place, f"{'●' if known else '○'} {spell.name}"
            )
        self.redraw()

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if selected.option_list is self._spells:
            self.perform("tick")

    def on_input_changed(self, changed: Input.Changed) -> None:
        earlier = self._people.builds.get(fold(changed.value.strip()))
        # On the way to typing Anna, Ann's build is borrowed and then given back.
        if earlier or self._build() == self._borrowed:
            self._load(earlier or _STARTER)
        self._borrowed = self._build() if earlier else None
        self.redraw()

    def on_input_submitted(self) -> None:
        self.focus_next()

    def on_option_list_option_highlighted(self) -> None:
        build = self._build()
        self._roles.disabled = not build.role
        self._spells.disabled = bool(build.role) and CLASSES[build.role].all_spells
        self._tick(self._ticked)

    def on_select_changed(self) -> None:
        self.redraw()

    on_descendant_focus = on_select_changed

    def _build(self) -> Build:
        race = list(RACES.values())[self._races.highlighted or 0]
        role = None if race.classless else list(CLASSES.values())[self._roles.highlighted or 0]
        spells = () if role and role.all_spells else self._ticked
        atk = self._points.value if isinstance(self._points.value, int) else _STARTER.atk
        return Build(race.id, role.id if role else "", atk, spells)

    def _character(self) -> Character:
        name = names.checked(self._player.value.strip())
        entry = read_entry(f"character {quoted(name)} {build_words(self._build())}", self._frame)
        Play(self._frame).apply(entry)
        assert isinstance(entry, Character)
        return entry

    def _draw_earlier(self, width: int, _: int) -> list[Row]:
        known = (self._people.names[folded] for folded in self._people.builds)
        items = ([Span(f" {fitted(name, 16)} ", "button", f"name {name}")] for name in known)
        return [[Span("Earlier  ", "muted"), *flow(items, width - 9, " ")[0]]]

    def _draw_about(self, width: int, _: int) -> list[Row]:
        build = self._build()
        if self.focused is self._spells:
            spell = list(SPELLS.values())[self._spells.highlighted or 0]
            told = [(spell.name, ability_help(spell))]
        elif self.focused is not self._roles or not build.role:
            told = [(RACES[build.race].name, race_help(RACES[build.race]))]
        else:
            role = CLASSES[build.role]
            told = [(skill.name, ability_help(skill)) for skill in role.skills]
            told += [("Skilled Mage", SKILLED_MAGE)] * role.skilled_mage
        return [
            row
            for name, text in told
            for row in paragraph(f"{stressed(name)}: {text}", width, "", "")
        ]

    def _draw_verdict(self, width: int, _: int) -> list[Row]:
        try:
            made = self._character()
        except Refusal as error:
            return paragraph(f"✗ {error}", width, "warn")
        return paragraph(f"{made.name}: {stressed(build_text(made.build))}", width, "good")

    def perform(self, action: str) -> bool:
        if action == "cancel":
            self.dismiss(None)
        elif action == "next":
            self.focus_next()
        elif action.startswith("name "):
            self._player.value = action.removeprefix("name ")
        elif action == "tick":
            if self.focused is self._spells:
                spell = list(SPELLS)[self._spells.highlighted or 0]
                others = tuple(id for id in self._ticked if id != spell)
                self._tick(others if spell in self._ticked else (*others, spell))
        elif action == "save":
            with suppress(Refusal):  # The line at the foot already says why.
                self.dismiss(self._character())
        else:
            return False
        return True
