"""The commands that play: the screen, scripts, pipes and the players' page."""

import sys
from pathlib import Path

import click

from companion.cli.common import FILE, json_option, optional_session, session_argument, settle
from companion.errors import CompanionError
from companion.table import sessions


def open_screen(path: Path | None) -> None:
    from companion.table.table import Table

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        if path is not None and path.exists():
            Table(path).close()  # A bad file is the more useful thing to be told about.
        raise CompanionError("The screen needs a terminal: for pipes, use companion enter SESSION")
    from companion.tui.app import Companion

    app = Companion(Table(path, "create") if path else None)
    settle()
    app.run()
    sys.exit(app.return_code)


@click.command()
@optional_session
def play(session: str | None) -> None:
    """Open the screen on SESSION, or on the latest."""
    if session is None:
        open_screen(next(iter(sessions.recent()), None))
    else:
        open_screen(sessions.locate(session, creating=True))


@click.command()
@session_argument
@click.argument("file", type=FILE, required=False)
@json_option
def enter(session: str, file: Path | None, as_json: bool) -> None:
    """Enter lines of the table language.

    A script FILE is stored whole or not at all. Without one, each line of standard input is
    stored and answered as it comes: on a terminal, this is the plain-text way to play.
    """
    from companion.cli import lines
    from companion.table.table import Table

    script = None if str(file) == "-" else file
    with Table(sessions.locate(session, creating=True), "defer" if script else "create") as table:
        settle()
        if script:
            lines.run_script(table, script, as_json=as_json)
        elif not lines.converse(table, as_json=as_json):
            sys.exit(1)


@click.command()
@session_argument
@click.option("--port", type=click.IntRange(0, 65535), help="The port; 0 takes a free one.")
@click.option("--lan", is_flag=True, help="Let other devices on this network connect.")
@click.option("--new-secret", is_flag=True, help="Make every earlier address stop working.")
@click.option("--attached", is_flag=True, hidden=True)
def serve(session: str, port: int | None, lan: bool, new_secret: bool, attached: bool) -> None:
    """Serve the players' live, read-only page."""
    from companion.table.table import Table
    from companion.web import address, qr, server

    def announce(url: str) -> None:
        click.echo(url)
        if sys.stdout.isatty():
            for row in qr.rows(url):
                click.secho(row, fg="bright_white", bg="black")
            reach = "devices on this network" if lan else "this machine only; --lan lets phones in"
            click.echo(f"Open to {reach}. Ctrl+C stops it.")

    with Table(sessions.locate(session)) as table:
        settle()
        secret = address.secret(table.ledger.session_id, renew=new_secret)
        server.run(table, secret, announce, port=port, lan=lan, attached=attached)


COMMANDS = (play, enter, serve)
