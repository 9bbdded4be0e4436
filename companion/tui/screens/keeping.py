"""The home screen's questions for keeping the record: back it up, restore it, and date a night."""

from functools import partial
from pathlib import Path

from companion.engine.display.document import Block, Bullets, Paragraph
from companion.engine.entries.remarks import Dated
from companion.errors import Refusal
from companion.reports.exports import backup
from companion.reports.exports.backup import Progress
from companion.session import folder
from companion.session.group.nights import when_played
from companion.session.open_session import OpenSession
from companion.session.storage import moving
from companion.text import printable
from companion.tui.screens.question import QuestionScreen
from companion.tui.screens.working import WorkingPage, over_sessions


def _path(typed: str) -> Path:
    if not typed:
        raise Refusal("Type the file's name")
    return Path(folder.typed_path(typed))


def _told(first: str, outcome: backup.BackupReport) -> list[Block]:
    rest = [*(f"✗ {problem}" for problem in outcome.problems), *outcome.skipped]
    return [Paragraph(first), Bullets(rest)] if rest else [Paragraph(first)]


def ask_to_back_up() -> QuestionScreen[WorkingPage]:
    def job(path: Path, progress: Progress) -> list[Block]:
        outcome = backup.back_up(path, progress)
        return _told(outcome.backed_up, outcome)

    return QuestionScreen(
        "Back up",
        ["Every session goes into one file. Keep it on another disk, or in the cloud."],
        verb="Back up",
        accept=lambda typed: WorkingPage("Back up", over_sessions(partial(job, _path(typed)))),
        label="File",
        value=str(backup.usual_path()),
    )


def ask_to_restore() -> QuestionScreen[WorkingPage]:
    def job(path: Path, progress: Progress) -> list[Block]:
        if path.parent == folder.deleted():
            return [Paragraph(printable(f"Brought back {moving.undelete(path, path.stem).stem}"))]
        outcome = backup.restore(path, progress)
        return _told(outcome.restored, outcome)

    return QuestionScreen(
        "Restore",
        ["Add the nights of a backup, a folder, a .db or a .jsonl. Nothing here is overwritten."],
        verb="Restore",
        accept=lambda typed: WorkingPage(
            "Restore", over_sessions(partial(job, _path(typed))), may_stop=False
        ),
        label="File",
        choices={f"Deleted: {path.stem}": str(path) for path in folder.recent(folder.deleted())},
    )


def ask_for_date(path: Path) -> QuestionScreen[Path]:
    def accept(typed: str) -> Path:
        with OpenSession(path) as session:
            session.submit(Dated.of(typed))
        return path

    return QuestionScreen(
        f"When was {path.stem} played?",
        ["For a night that was typed in later. The list and the standings go by this day."],
        verb="Set",
        accept=accept,
        label="Day",
        value=str(when_played(path).day),
    )
