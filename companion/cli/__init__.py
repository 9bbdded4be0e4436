"""The command line. Commands import what they need when they run, so that each starts quickly."""

import logging
import os
import sys
from pathlib import Path
from typing import Any

import click

from companion.cli import group, odds, playing, reading, seats, sessions
from companion.cli.common import FILE
from companion.cli.process import discard_output, on_termination, prepare_streams
from companion.collector import collect_less_often
from companion.errors import CompanionError

logger = logging.getLogger("companion")


def _log_to(path: Path) -> None:
    handler = logging.FileHandler(path, encoding="utf-8", errors="replace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
    logger.info("Started as %s, on Python %s", sys.argv, sys.version)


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
        except (OSError, click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception:
            logger.exception("The program crashed")
            raise

    def main(self, *args: Any, **settings: Any) -> Any:
        # Otherwise pydantic searches every installed package for plugins, which none here needs.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
        collect_less_often()
        prepare_streams()
        on_termination(sys.exit)  # The terminal is then restored, and sessions are closed.
        try:
            return super().main(*args, **settings)
        except OSError as error:  # Click has already left quietly on a broken pipe.
            discard_output()
            click.echo(f"Cannot read or write: {error}", err=True)
            sys.exit(1)


@click.group(
    cls=_Program,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="companion", prog_name="companion")
@click.option(
    "--log",
    "log_file",
    type=FILE,
    envvar="COMPANION_LOG",
    help="Append what the program does, and any crash, to this file.",
)
@click.pass_context
def main(ctx: click.Context, log_file: Path | None) -> None:
    """Keep the score of a dice game played at a real table.

    With no command, open the home screen. SESSION is a name, kept in your data folder (or in
    COMPANION_HOME), or a path that ends in .db.
    """
    if log_file:
        _log_to(log_file)
    if ctx.invoked_subcommand is None:
        playing.open_screen(None)


for _command in (
    *playing.COMMANDS,
    *reading.COMMANDS,
    *sessions.COMMANDS,
    *odds.COMMANDS,
    seats.seats,
    *group.COMMANDS,
):
    main.add_command(_command)
