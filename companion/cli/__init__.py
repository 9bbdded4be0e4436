"""The command line. Commands import what they need when they run, so that each starts quickly."""

import gc
import os
import sys
from io import BytesIO, TextIOWrapper
from typing import Any

import click

from companion.cli import insight, playing, reading
from companion.cli.common import settle
from companion.errors import CompanionError


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CompanionError as error:
            click.echo(error, err=True)
            sys.exit(1)
        except MemoryError:
            click.echo("There is not enough memory for that, so it was not done", err=True)
            sys.exit(1)
        except BrokenPipeError:
            raise  # Click leaves quietly.
        except OSError as error:
            click.echo(f"Cannot read or write: {error}", err=True)
            # Whatever is still buffered would fail again as Python leaves.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            sys.exit(1)

    def main(self, *args: Any, **settings: Any) -> Any:
        # Imports and replays build much and free little, and looking for cycles among them takes
        # a fifth of the launch. Commands that go on running call `settle`.
        gc.disable()
        sys.stdin = sys.stdin or TextIOWrapper(BytesIO())  # It may have been closed.
        for stream in (sys.stdout, sys.stderr):
            if hasattr(stream, "reconfigure"):
                # A pipe gets UTF-8 whatever the locale; a terminal gets what it can show.
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
        try:
            return super().main(*args, **settings)
        finally:
            settle()


@click.group(
    cls=_Program,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="companion", prog_name="companion")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Keep the score of a dice game played at a real table.

    With no command, open the home screen. SESSION is a name, kept in your data folder (or in
    COMPANION_HOME), or a path that ends in .db.
    """
    if ctx.invoked_subcommand is None:
        playing.open_screen(None)


for _command in (*playing.COMMANDS, *reading.COMMANDS, *insight.COMMANDS):
    main.add_command(_command)
