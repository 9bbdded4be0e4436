"""The commands that play: the screen, scripts, pipes and the players' page."""

import re
import sys
from pathlib import Path

import click

from companion.cli.common import FILE, json_option, optional_session, session_argument
from companion.errors import CompanionError
from companion.session import folder


def open_screen(path: Path | None) -> None:
    from companion.session.open_session import OpenSession

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        if path is not None and path.exists():
            OpenSession(path).close()  # A bad file is the more useful thing to be told about.
        raise CompanionError("The screen needs a terminal: for pipes, use companion enter SESSION")
    from companion.cli import screen

    sys.exit(screen.run(OpenSession(path, "create") if path else None))


@click.command()
@optional_session
def play(name: str | None) -> None:
    """Open the screen on SESSION, or on the latest."""
    if name is None:
        from companion.session.group.nights import latest_first

        open_screen(next(iter(latest_first()), None))
    else:
        open_screen(folder.locate(name, creating=True))


@click.command()
@session_argument
@click.argument("file", type=FILE, required=False)
@json_option
def enter(name: str, file: Path | None, as_json: bool) -> None:
    """Enter lines of the table language.

    A script FILE is stored whole or not at all. Without one, each line of standard input is
    stored and answered as it comes: on a terminal, this is the plain-text way to play.
    """
    from companion.cli import lines
    from companion.session.open_session import OpenSession

    script = None if str(file) == "-" else file
    with OpenSession(
        folder.locate(name, creating=True), "defer" if script else "create"
    ) as session:
        if script:
            lines.run_script(session, script, as_json=as_json)
        elif not lines.converse(session, as_json=as_json):
            sys.exit(1)


@click.command()
@session_argument
@click.option("--port", type=click.IntRange(0, 65535), help="The port; 0 takes a free one.")
@click.option("--lan", is_flag=True, help="Let other devices on this network connect.")
@click.option("--play", is_flag=True, help="Add an address at which players enter their dice.")
@click.option("--host", help="The name or address of this machine to print.")
@click.option("--new-secret", is_flag=True, help="Make every earlier address stop working.")
@click.option("--attached", is_flag=True, hidden=True)
def serve(
    name: str,
    port: int | None,
    lan: bool,
    play: bool,
    host: str | None,
    new_secret: bool,
    attached: bool,
) -> None:
    """Serve the players' live page.

    It is read-only without --play.
    """
    from companion.session.open_session import OpenSession
    from companion.web import address, process, qr, server

    if host is not None and not re.fullmatch(r"[A-Za-z0-9._-]{1,253}", host):
        raise CompanionError("--host takes a name or an IPv4 address, without http:// or a port")

    def announce(urls: list[str]) -> None:
        click.echo("\n".join(urls))
        if sys.stdout.isatty():
            qr.show(urls[0])
            if play:
                click.echo(
                    "The code and the first address are for players. The second only watches."
                )
            reach = "this machine only; --lan lets phones in"
            if lan:
                reach = "this network; if phones fail, check the firewall"
            click.echo(f"Open to {reach}. Ctrl+C stops it.")
        if warning := address.port_warning(last_port, urls[0]):
            click.echo(warning, err=True)

    with OpenSession(folder.locate(name)) as session:
        last_port = address.last_port(session.id) if port is None else None
        watch = address.secret(session.id, renew=new_secret)
        secrets = server.Secrets(watch, address.secret(session.id, play=True) if play else None)
        process.run(session, secrets, announce, port=port, lan=lan, host=host, attached=attached)


COMMANDS = (play, enter, serve)
