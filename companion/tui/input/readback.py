"""What is said under the entry line: how a line will be understood, or what came of it."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.commands import Command, Help, Resume
from companion.engine.display.board import Board
from companion.engine.display.log import LineKind, LogLine, Names, faces_text
from companion.engine.display.styled import Prose, joined, strong
from companion.engine.entries.answers import Answers
from companion.engine.parsing.word_lookup import NoCharacter
from companion.engine.views.table import next_answer
from companion.errors import CompanionError, Refusal
from companion.session import folder
from companion.session.correction_replies import quoted_entries
from companion.session.open_session import OpenSession
from companion.session.plan import Plan
from companion.session.replies import reply_to
from companion.text import clip, count
from companion.tui.draw.rows import Row, Span, paragraph
from companion.tui.input.resuming import Resuming
from events.corrections import Quotation

_LEAST_ROWS, _MOST_ROWS = 2, 6


class Notice(Struct, frozen=True):
    text: Prose = ""
    role: str = ""
    refused: bool = False
    # Whether a refusal is nobody's mistake, and so raises no alarm.
    calm: bool = False
    # The line that a refusal offers in place of the one typed.
    suggestion: str = ""
    # Any more that it offers after that one.
    others: tuple[str, ...] = ()

    def rows(self, width: int) -> list[Row]:
        plain, most = str(self.text), width * (_MOST_ROWS + 1)
        rows = paragraph(plain[:most] if len(plain) > most else self.text, width, self.role)
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS - 1 :] = [[*rows[_MOST_ROWS - 1], Span("…", self.role)]]
        return rows + [[]] * (_LEAST_ROWS - len(rows))


def refusal(error: Exception, *, final: bool = True) -> Notice:
    """An error as a notice. Without `final` it only warns, about a line still being typed."""
    role = "bad strong" if final else "warn"
    if not isinstance(error, Refusal):
        return Notice(f"✗ {error}", role, refused=final)
    return Notice(f"✗ {error}", role, final, suggestion=error.suggestion, others=error.others)


def overtaken(advice: str) -> Notice:
    """The notice that the GM's input was refused because a phone's entry came first."""
    return Notice(f"A phone got there first, so {advice}.", "note", refused=True, calm=True)


def report(plan: Plan) -> Notice:
    """The notice after a step that the log does not explain, such as an undo."""
    if not plan.is_entry:
        return _warnings_first(_worded(plan, done=True), plan, "figure")
    if plan.leaves_out:
        return Notice(reply_to(plan)[-1].text, "warn")
    told = [f"Entered as “{plan.plain}”"] if plan.plain else []
    return Notice(
        " · ".join(dict.fromkeys([*told, *plan.remarks])), "note", suggestion=plan.suggestion
    )


def gave_up(set_aside: list[Quotation]) -> Notice:
    many = count(len(set_aside), "entry", "entries")
    advice = "You can still resume, or undo the correction."
    return Notice(f"Gave up on {many}: {clip(quoted_entries(set_aside), 200)}. {advice}", "warn")


def _worded(plan: Plan, *, done: bool) -> list[LogLine]:
    """The reply's lines. A missing question is only previewed: the prompt band asks it later."""
    lines = reply_to(plan, done=done)
    if not (plan.corrected and (stop := plan.corrected.stopped_at)):
        return lines
    lines = [line for line in lines if line.kind is not LineKind.PENDING]
    many = count(len(plan.corrected.set_aside), "entry", "entries")
    asked = f"Will ask for {next_answer(stop)} in match {stop.number}, with {many} behind it"
    place = 1 + sum(line.kind in (LineKind.PLAIN, LineKind.MOMENT) for line in lines)
    return lines if done else [*lines[:place], LogLine(asked), *lines[place:]]


def _warnings_first(lines: list[LogLine], plan: Plan, role: str) -> Notice:
    """The lines as one notice. A long one is cut short, so what matters most leads."""
    leading = [line for line in lines if line.kind is LineKind.PLAIN]
    leading += [line for line in lines if line.kind is LineKind.MOMENT and plan.corrected]
    warnings = [line for line in lines if line.kind is LineKind.WARNING]
    rest = [line for line in lines if line not in leading + warnings]
    return Notice(_one_line(leading + warnings + rest, plan), "warn" if warnings else role)


def _one_line(lines: list[LogLine], plan: Plan) -> Prose:
    lines = [line for line in lines if line.kind is not LineKind.HEADING]
    if isinstance(plan.event, Answers):
        lines = [line for line in lines if line.kind is not LineKind.ASIDE] or lines
    return joined(" · ", (n.text + f" [{n.figure}]" if n.figure else n.text for n in lines))


def _destinations(answers: Answers, board: Board, name: Names) -> str:
    """Such as "3 → Flameburst, 7 → Ann's attack"."""
    sheets = (sheet for seat in board.seats for sheet in seat.sheets)
    abilities = {skill.id: skill.name for sheet in sheets for skill in sheet.skills}
    places = []
    for answer in answers.given:
        if answer.faces:
            own = f"{name(answer.player)}'s {answer.key}"
            places.append(f"{faces_text(answer.faces)} → {abilities.get(answer.ability, own)}")
    return ", ".join(places)


def outcome(plan: Plan) -> Notice:
    """What a correction would come to."""
    return _warnings_first(_worded(plan, done=False), plan, "good")


def preview(command: Command, session: OpenSession) -> Notice:
    """What submitting `command` would do. Raises its refusal."""
    plan = session.preview(command)
    if not isinstance(plan.event, Answers):
        lines = _worded(plan, done=False)
        if isinstance(command, Resume) and command.answers and (missing := session.steps.missing()):
            lines[:1] = session.table.log_if(command.answers, missing.at)
        return _warnings_first(lines, plan, "good")
    lines = reply_to(plan, done=False)
    # Dice that would be lost come first, where a long read-back cannot cut them off.
    warnings = [line.text for line in lines if line.kind is LineKind.WARNING]
    told = _one_line([line for line in lines if line.kind is not LineKind.WARNING], plan)
    board = session.table.board()
    indirect = plan.event.uses_hand or any(step.offer for step in board.steps)
    places = _destinations(plan.event, board, session.table.name_of) if indirect else ""
    following = next_answer(plan.last)
    parts = [*warnings, places, told, following and f"next: {following}"]
    text = joined(" · ", (part for part in parts if str(part)))
    return Notice(text, "warn" if warnings else "good")


def read_back(line: str, resuming: Resuming) -> Notice:
    """What entering `line` would do, or why it would be refused."""
    try:
        understood = resuming.session.understand(line, resuming=bool(resuming.missing))
        command = understood.command
        if command is None:
            return Notice("A comment: nothing is stored", "muted")
        if isinstance(command, Help):
            return Notice("⏎ Show the help", "muted")
        notice = preview(command, resuming.session)
        plain = understood.reading
        return replace(notice, text=("⏎ " + strong(plain) + " · " if plain else "⏎ ") + notice.text)
    except NoCharacter as error:
        earlier = set(folder.recent()) - {resuming.session.file.path}
        advice = " · ⏎ looks for one in earlier sessions" if earlier else ""
        return Notice(f"✗ {error}{advice}", "warn")
    except CompanionError as error:
        return refusal(error, final=False)
