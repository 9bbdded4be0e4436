"""The commands that look after the record of many nights."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from companion.cli.common import (
    FILE,
    json_option,
    optional_session,
    print_json,
    print_page,
    print_result,
)
from companion.errors import Refusal
from companion.session import folder

# Fewer sessions than this are replayed before a bar could be read.
_FEWEST_FOR_A_BAR = 3


@contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from None


def _leave_with(problems: list[str]) -> None:
    if problems:
        click.echo("\n".join(problems), err=True)
        sys.exit(1)


@contextmanager
def _progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A callback that draws a bar on a terminal, from when it is first called."""
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if bar is None or bar.length != total:
                bar = click.progressbar(
                    length=total,
                    label=label,
                    show_pos=True,
                    file=sys.stderr,
                    hidden=total < _FEWEST_FOR_A_BAR or not sys.stderr.isatty(),
                )
                stack.enter_context(bar)
            bar.update(done - bar.pos)

        yield advance


_force_option = click.option(
    "--force", is_flag=True, help="Overwrite a file that was edited, or holds something else."
)


@click.command()
@optional_session
@click.option("--all", "every", is_flag=True, help="Every session, as when none is named.")
@click.option("--since", metavar="DATE", help="From this day on: 2026-09-01.")
@click.option("--until", metavar="DATE", help="Up to this day, which counts too.")
@click.option("--game", metavar="GAME", help="Only this game, such as well or Farkle.")
@click.option("--details", is_flag=True, help="Add the head to head, and a chart.")
@click.option("-o", "--output", metavar="FILE", help="Write a .md, .html, .csv or .xlsx file.")
@_force_option
@json_option
def standings(
    name: str | None,
    every: bool,
    since: str | None,
    until: str | None,
    game: str | None,
    details: bool,
    output: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Show the group's record: wins, who owes whom, and who leads in each game."""
    if every and name is not None:
        raise click.UsageError("Give a SESSION or --all, not both")
    from companion.reports.record import record_files
    from companion.reports.record.gathering import gather
    from companion.reports.record.season import Season

    with _as_usage_error():
        season = Season(game=game).between(since or "", until or "")
    file = None if output is None else record_files.checked_path(output)
    paths = folder.recent() if name is None else [folder.existing(folder.locate(name))]
    with _progress_bar("Reading sessions") as progress, _as_usage_error():
        record = gather(paths, season, progress)
    if file:
        path = record_files.write_record(record, file, force=force)
        print_result(as_json, record.as_json() | {"path": str(path)}, f"Exported to {path}")
    elif as_json:
        print_json(record.as_json())
    elif record.matches or record.debts or not record.problems:
        can_draw = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        print_page(record.page() + (record.details(chart=can_draw) if details else []))
    _leave_with([f"{problem}. Only what could be read is counted" for problem in record.problems])


@click.command("rename-player")
@click.argument("old")
@click.argument("new")
@json_option
def rename_player(old: str, new: str, as_json: bool) -> None:
    """Rename a player in every session, or make two names one person.

    It is refused if any session cannot take it. In a session, undo takes it back there.
    """
    from companion.reports.record import renaming

    with _progress_bar("Renaming") as progress:
        renamed = renaming.rename_player(old, new, progress)
    data = {"sessions": renamed.sessions, "notice": ". ".join(renamed.told)}
    print_result(as_json, data, ". ".join(renamed.told))
    _leave_with(renamed.problems)


@click.command()
@click.argument("file", type=FILE)
@_force_option
@json_option
def backup(file: Path, force: bool, as_json: bool) -> None:
    """Write every session into one zip FILE."""
    from companion.reports.exports.backup import back_up

    with _progress_bar("Backing up") as progress:
        outcome = back_up(file.expanduser(), progress, force=force)
    data = {"path": str(outcome.path), "sessions": outcome.done, "problems": outcome.problems}
    print_result(as_json, data, outcome.backed_up)
    _leave_with(outcome.problems)


@click.command()
@click.argument("file", type=FILE)
@json_option
def restore(file: Path, as_json: bool) -> None:
    """Add the nights and entries of a backup that are missing here. Nothing is overwritten.

    FILE may be the zip, a folder that it was unpacked into, a .db or a .jsonl.
    """
    from companion.reports.exports import backup

    with _progress_bar("Restoring") as progress:
        outcome = backup.restore(file.expanduser(), progress)
    if as_json:
        print_json(
            {"restored": outcome.done, "skipped": outcome.skipped, "problems": outcome.problems}
        )
    else:
        click.echo("\n".join([outcome.restored, *outcome.skipped]))
    _leave_with(outcome.problems)


COMMANDS = (standings, rename_player, backup, restore)
