"""The commands that show, list, export, import and check sessions."""

import sys
from pathlib import Path

import click

from companion.cli.common import (
    FILE,
    file_lines,
    json_option,
    opened,
    print_json,
    print_page,
    session_argument,
    with_progress,
)
from companion.table import sessions
from companion.text import count, printable


@click.command()
@session_argument
@click.option("--at", type=int, metavar="N", help="Just after entry N, instead of now.")
@json_option
def show(session: str, at: int | None, as_json: bool) -> None:
    """Show the table."""
    with opened(session) as table:
        if as_json:
            print_json(table.ledger.state(at))
            return
        from companion.story.board import board_of
        from companion.story.summary import board_page, prompt_text

        ledger = table.ledger
        entries = len(ledger.history)
        board = board_of(ledger.frame_at(entries if at is None else at), ledger.frames[-1].roster)
        when = (
            count(entries, "entry", "entries") if at is None else f"after entry {at} of {entries}"
        )
        click.echo(f"{table.name}: {when}\n")
        if board.seats:
            print_page(board_page(board))
            click.echo()
        click.echo(prompt_text(board))


@click.command("list")
@json_option
def list_sessions(as_json: bool) -> None:
    """List the sessions, the last played first."""
    from companion.story.document import Grid
    from companion.table.overview import overview

    found = [overview(path) for path in sessions.recent()]
    if as_json:
        print_json(
            [
                {"name": one.name, "path": str(one.path), "entries": one.entries}
                | {"played": one.played or None, "error": one.error or None}
                for one in found
            ]
        )
    elif found:
        rows: list[tuple[str, ...]] = [(o.name, o.when, str(o.entries), o.status) for o in found]
        print_page([Grid(("Session", "Last played", ">Entries", "Latest match"), rows)], whole=True)
    else:
        click.echo(printable(f"No sessions yet in {sessions.home()}"))


@click.command()
@session_argument
@click.option("-o", "--output", type=FILE, help="Where to write; - prints. [default: exports/]")
@click.option(
    "--format",
    type=click.Choice(["md", "script", "jsonl"]),
    default="md",
    show_default=True,
    help="The story, the history in the table language, or every stored event.",
)
@click.option("--force", is_flag=True, help="Overwrite a file that is not this session's export.")
@json_option
def export(session: str, output: Path | None, format: str, force: bool, as_json: bool) -> None:
    """Write the session's log."""
    from companion.export import files

    with opened(session) as table:
        if str(output) == "-":
            sys.stdout.buffer.write(files.FORMATS[format].render(table).encode())
            sys.stdout.buffer.flush()
            return
        path = files.write(table, format, output, force=force)
        if as_json:
            print_json({"path": str(path)})
        else:
            click.echo(printable(f"Exported to {path}"))


@click.command("import")
@session_argument
@click.argument("file", type=FILE)
@json_option
def import_session(session: str, file: Path, as_json: bool) -> None:
    """Make a new SESSION from a jsonl export, undo history and all."""
    from companion.export import archive

    path = sessions.locate(session, creating=True)
    with file_lines(file, archive.LONGEST_EVENT) as lines:
        ledger = archive.restore(path, file, lines, with_progress)
    if as_json:
        print_json(ledger.state())
    else:
        click.echo(printable(f"Imported {count(ledger.seq, 'event')} into {path}"))


@click.command()
@session_argument
@json_option
def verify(session: str, as_json: bool) -> None:
    """Check the file, and replay every step against its receipt."""
    from companion.export import archive

    ledger = archive.verify(sessions.existing(sessions.locate(session)), with_progress)
    if as_json:
        print_json({"events": ledger.seq, "entries": len(ledger.history)})
    else:
        click.echo(f"Sound: {count(ledger.seq, 'event')} replayed, and every receipt matches.")


COMMANDS = (show, list_sessions, export, import_session, verify)
