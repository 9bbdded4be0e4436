"""What quick keys show in place of a read-back: the last entry, large, or a refusal."""

from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from companion.engine.commands import Undo
from companion.engine.display.log import faces_text
from companion.reports.layout import wrap
from companion.session.open_session import OpenSession
from companion.text import count
from companion.tui.actions import Action, submitting
from companion.tui.draw.rows import Row, Span, beside, exact, keys
from companion.tui.input.partial_answer import PartialAnswer

HEIGHT = 3
_MOST_FACES = 4


def _panel(figures: str, role: str, lines: list[Row], width: int) -> list[Row]:
    """`figures` in large type, with `lines` beside them."""
    places = [DIGITS.index(figure) * HEIGHT for figure in figures]
    large = [
        [Span(" " + "".join(DIGITS3X3_BOLD[place + row].ljust(3) for place in places), role)]
        for row in range(HEIGHT)
    ]
    left = max(8, 3 * len(figures) + 2) if figures else 0
    return beside([large, lines], [left, max(0, width - left)])


def entered(session: OpenSession, width: int) -> list[Row]:
    last = session.steps.next_undo()
    if not last:
        return [[]] * HEIGHT
    # After a correction, undo is about that and not about the last entry.
    given = () if session.steps.just_corrected() else session.table.last_answers()
    faces = tuple(face for answer in given for face in answer.faces)[-_MOST_FACES:]
    lines = [[Span(" Entered", "muted")], [Span(f" {last}", "strong")]]
    undo = keys(("/", "takes it back", submitting(Undo())))
    return _panel(faces_text(faces), "good", [*lines, undo], width)


def keyed(partial: PartialAnswer, text: str, width: int) -> list[Row]:
    figures = " ".join(filter(None, (faces_text(partial.faces), partial.digit)))
    why = [Span(f": {partial.doubt}", "warn strong")] if partial.doubt else []
    lines = [[Span(" Not entered yet", "muted"), *why], [Span(f" {text}", "strong")]]
    back = keys(("/", "or Backspace takes a key back", Action("take_back")))
    return _panel(figures, "warn", [*lines, back], width)


def refused(text: str, ignored: int, width: int) -> list[Row]:
    behind = f" {count(ignored, 'key')} behind it ignored." if ignored else ""
    lines = [*wrap(text, width - 2), f"That key was not entered.{behind}"]
    lines += [""] * (HEIGHT - len(lines))
    return [exact([Span(f" {line}", "alarm")], width, role="alarm") for line in lines]
