"""What is said under the entry line: how a line will be understood, or what came of it."""

from typing import NamedTuple

from companion.entries import Answers
from companion.errors import CompanionError
from companion.language.reader import LONGEST_LINE
from companion.language.words import Words
from companion.story.line import Kind
from companion.story.wording import dice_name, roll_name
from companion.table.plan import Plan
from companion.table.report import report
from companion.table.table import Table
from companion.text import fold
from companion.tui.draw.rows import Row, Span, paragraph

_LEAST_ROWS, _MOST_ROWS = 2, 6


class Notice(NamedTuple):
    text: str = ""
    role: str = ""
    refused: bool = False

    def rows(self, width: int) -> list[Row]:
        rows = paragraph(self.text[: width * (_MOST_ROWS + 1)], width, self.role)
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS - 1 :] = [[*rows[_MOST_ROWS - 1], Span("…", self.role)]]
        return rows + [[]] * (_LEAST_ROWS - len(rows))


def refusal(error: Exception, *, final: bool = True) -> Notice:
    return Notice(f"✗ {error}", "bad strong" if final else "warn", refused=final)


def abandons(line: str, table: Table) -> bool:
    """Whether `line` would start a match in place of one that is running."""
    first = Words(line[:LONGEST_LINE]).peek()
    starts = first is not None and fold(first.raw) in ("new", "rematch")
    return starts and table.ledger.frames[-1].running and table.preview(line) is not None


def told(plan: Plan, table: Table, *, done: bool) -> str:
    lines = report(plan, table.ledger.timeline, done=done)
    telling = [line for line in lines if line.kind not in (Kind.HEADING, Kind.ASIDE)]
    shown = telling if telling and isinstance(plan.event, Answers) else lines
    return " · ".join(
        f"{n.text} [{n.figure}]" if n.figure else n.text
        for n in shown
        if n.kind is not Kind.HEADING
    )


def read_back(line: str, table: Table) -> Notice:
    try:
        plan = table.preview(line)
    except CompanionError as error:
        return refusal(error, final=False)
    if not isinstance(plan, Plan):
        return Notice("⏎ Show the help" if plan else "A comment: nothing is stored", "muted")
    text, match = told(plan, table, done=False), plan.last.resume()
    if isinstance(plan.event, Answers) and match and (question := match.question):
        die = f" ({dice_name(question.dice)})" if question.dice else ""
        text += f" · next: {roll_name(question, plan.last.roster.name)}{die}"
    return Notice(f"⏎ {text}", "good")
