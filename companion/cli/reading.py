"""The commands that show, list, export, import and check sessions."""

import sys
from pathlib import Path

import click

from companion.cli.common import (
    FILE,
    json_option,
    opened,
    print_json,
    print_page,
    print_result,
    session_argument,
    with_progress,
)
from companion.errors import CompanionError
from companion.session import folder
from companion.text import count


class _FormatChoice(click.Choice):  # type: ignore[type-arg]
    """The export formats. Their table is slow to import, so it is loaded only when needed."""

    def __init__(self) -> None:
        self.case_sensitive = True

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from companion.reports.exports.files import FORMATS

        return tuple(FORMATS)


@click.command()
@session_argument
@click.option("--at", type=int, metavar="N", help="Just after entry N, instead of now.")
@json_option
def show(name: str, at: int | None, as_json: bool) -> None:
    """Show the table."""
    with opened(name) as session:
        if as_json:
            print_json(session.state(at))
            return
        from companion.reports.board_page import board_page, prompt_text

        entries, board = session.entries, session.table.board(at)
        when = (
            count(entries, "entry", "entries") if at is None else f"after entry {at} of {entries}"
        )
        click.echo(f"{session.name}: {when}\n")
        if board.seats:
            print_page(board_page(board))
            click.echo()
        click.echo(prompt_text(board))


@click.command()
@session_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(readable=False),
    help="Where to write; - prints. [default: exports/]",
)
@click.option(
    "--format",
    type=_FormatChoice(),
    help="The log as Markdown or a page, a recap for a chat, results for a spreadsheet, "
    "character cards, a script of the characters or of the whole history, or every stored event. "
    "[default: by the path's ending, which is .md, .txt, .html, .csv, .xlsx, .jsonl or none]",
)
@click.option("--force", is_flag=True, help="Overwrite a file that was edited, or is another's.")
@json_option
def export(name: str, output: str | None, format: str | None, force: bool, as_json: bool) -> None:
    """Write the session's log."""
    from companion.reports.exports import files

    with opened(name) as session:
        if output == "-":
            if sys.__stdout__ is None:
                raise CompanionError("Cannot print the export: standard output is closed")
            if format == "xlsx" and sys.stdout.isatty():
                raise CompanionError("A workbook is not text: give -o a file to write it to")
            files.FORMATS[format or "md"].write(session, sys.stdout.buffer)
            sys.stdout.buffer.flush()
            return
        path = files.write(session, format, output, force=force)
        print_result(as_json, {"path": str(path)}, f"Exported to {path}")


@click.command("import")
@session_argument
@click.argument("file", type=FILE)
@json_option
def import_session(name: str, file: Path, as_json: bool) -> None:
    """Make a new SESSION from a jsonl export or a session file, undo history and all."""
    from companion.reports.exports import archive

    path = folder.locate(name, creating=True)
    session = archive.import_file(path, file, with_progress)
    print_result(
        as_json, session.state(), f"Imported {count(session.history.seq, 'event')} into {path}"
    )


@click.command()
@session_argument
@json_option
def verify(name: str, as_json: bool) -> None:
    """Check the file, and replay every step against its receipt."""
    from companion.reports.exports import archive

    session = archive.verify(folder.existing(folder.locate(name)), with_progress)
    text = f"Sound: {count(session.history.seq, 'event')} replayed, and every receipt matches."
    print_result(as_json, {"events": session.history.seq, "entries": session.entries}, text)


COMMANDS = (show, export, import_session, verify)
