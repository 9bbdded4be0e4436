"""A box that asks one thing: a line of text, or only whether to go on."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from companion.errors import CompanionError
from companion.reports.layout import fitted
from companion.text import printable
from companion.tui.actions import Action
from companion.tui.builder.fields import labelled
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Row, Span, keys, paragraph
from companion.tui.input.entry_line import SafeInput
from companion.tui.input.readback import Notice, refusal
from companion.tui.screens.base import FORMS_CSS, CanvasScreen

R = TypeVar("R")
_MOST_ROWS, _MOST_CHOICES = 3, 8


class QuestionScreen(CanvasScreen[R | None], ModalScreen[R | None]):
    """Closes with what `accept` makes of the text. If that raises, it says why and stays open."""

    CSS_PATH = FORMS_CSS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept"),
        Binding("escape", "back"),
        Binding("down", "choose(1)"),
        Binding("up", "choose(-1)"),
    ]

    def __init__(
        self,
        heading: str,
        about: Sequence[str],
        *,
        verb: str,
        accept: Callable[[str], R],
        label: str = "",
        value: str = "",
        otherwise: str = "Cancel",
        choices: Mapping[str, str] | None = None,
    ) -> None:
        """It has a field only if it has a `label` for one. `otherwise` is what Esc does.

        `choices` are texts for the field, by what they are shown as.
        """
        super().__init__()
        self._heading, self._about, self._label = heading, about, label
        self._verb, self._otherwise, self._accept = verb, otherwise, accept
        self._text = SafeInput(value, compact=True, classes="wide")
        self._choices = list((choices or {}).items())
        self._notice = Notice()

    def compose(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield Canvas(self._draw_about, "about", fit=True)
            if self._label:
                yield labelled(self._label, self._text)
            yield Canvas(self._draw_foot, "verdict", fit=True)

    def _draw_about(self, width: int, _: int) -> list[Row]:
        rows = paragraph(printable(self._heading), width, "accent strong")
        for text in self._about:
            rows += paragraph(printable(text), width)[:_MOST_ROWS]
        return [*rows, []] if self._label else rows

    def _draw_foot(self, width: int, _: int) -> list[Row]:
        hints = keys(("⏎", self._verb, Action("accept")), ("esc", self._otherwise, Action("back")))
        if self._choices:
            hints += keys(("↑↓", "Choose", Action("choose", (1,))))
        notice = self._notice.rows(width) if self._notice.text else [[]]
        return [*self._choice_rows(), *notice, hints]

    def _chosen(self) -> int:
        """The place of the choice that is in the field, or -1."""
        texts = [text for _, text in self._choices]
        return texts.index(self._text.value) if self._text.value in texts else -1

    def _choice_rows(self) -> list[Row]:
        chosen = self._chosen()
        rows = [
            [
                Span(" "),
                Span(
                    printable(f" {shown} "),
                    "cursor" if place == chosen else "button",
                    Action("choose", (place - chosen,)),
                ),
            ]
            for place, (shown, _) in enumerate(self._choices)
        ]
        first = max(0, chosen + 1 - _MOST_CHOICES)
        return [[], *rows[first : first + _MOST_CHOICES]] if rows else []

    def action_choose(self, step: int) -> None:
        if self._choices:
            place = max(0, min(len(self._choices) - 1, self._chosen() + step))
            self._text.value = self._choices[place][1]

    def on_input_changed(self) -> None:
        self._notice = Notice()
        self.redraw()

    @on(SafeInput.Submitted)
    def action_accept(self) -> None:
        try:
            if self.is_active:
                self.dismiss(self._accept(self._text.value.strip()))
        except (CompanionError, OSError) as error:
            self._notice = refusal(error)
            self.redraw()


def same_person(new: str, known: str) -> QuestionScreen[str]:
    """Closes with the `known` name if that is who is meant."""
    about = [f"{new} is a new name, and {known} has played before. The standings go by name."]
    return QuestionScreen(
        f"Is {new} the same person as {known}?",
        about,
        verb=f"Yes, use {fitted(known, 16)}",
        accept=lambda _: known,
        otherwise="No, someone new",
    )


def same_game(new: str, known: str) -> QuestionScreen[str]:
    """Closes with the `known` name if that is the game which is meant."""
    return QuestionScreen(
        f"Is {new} the same game as {known}?",
        [f"{new} is a new name, and {known} has been played before. The standings go by name."],
        verb=f"Yes, use {fitted(known, 16)}",
        accept=lambda _: known,
        otherwise="No, another game",
    )
