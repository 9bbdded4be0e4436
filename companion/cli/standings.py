"""The command that shows the group's record across nights."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date

import click

from companion.cli.common import json_option, optional_session, print_json, print_page
from companion.errors import Refusal
from companion.language.dates import read_date
from companion.session import folder

# Fewer sessions than this are replayed before a bar could be read.
_FEWEST_FOR_A_BAR = 3


def _date(_: click.Context, __: click.Parameter, typed: str | None) -> date | None:
    try:
        return None if typed is None else read_date(typed, date.today())
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from None


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """A callback that draws a bar on a terminal, from when it is first called."""
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if bar is None:
                bar = click.progressbar(
                    length=total,
                    label="Reading sessions",
                    show_pos=True,
                    file=sys.stderr,
                    hidden=total < _FEWEST_FOR_A_BAR or not sys.stderr.isatty(),
                )
                stack.enter_context(bar)
            bar.update(done - bar.pos)

        yield advance


@click.command()
@optional_session
@click.option("--all", "every", is_flag=True, help="Every session, as when none is named.")
@click.option(
    "--since", metavar="DATE", callback=_date, help="Only matches from this day on: 2026-09-01."
)
@json_option
def standings(name: str | None, every: bool, since: date | None, as_json: bool) -> None:
    """Show the group's record: wins, chips and head to head."""
    if every and name is not None:
        raise click.UsageError("Give a SESSION or --all, not both")
    from companion.reports.record.gathering import gather
    from companion.reports.record.season import Season

    paths = folder.recent() if name is None else [folder.existing(folder.locate(name))]
    with _progress_bar() as progress:
        record = gather(paths, Season(since), progress)
    if as_json:
        print_json(record.as_json())
    elif record.matches or not record.problems:
        print_page(record.page(problems=False))
    for problem in record.problems:
        click.echo(f"{problem}. Only what could be read is counted", err=True)
    if record.problems:
        sys.exit(1)
