"""The commands that list, rename and delete sessions."""

import sys

import click

from companion.cli.common import json_option, print_json, print_page, print_result, session_argument
from companion.errors import CompanionError
from companion.session import folder
from companion.text import clip, printable


@click.command("list")
@click.argument("text", nargs=-1, metavar="[TEXT]")
@json_option
def list_sessions(text: tuple[str, ...], as_json: bool) -> None:
    """List the sessions, the latest night first.

    With TEXT, only those that have each of its words in their name, title or players.
    """
    from companion.engine.display.document import Grid, Header, Right
    from companion.session.group.nights import latest_first
    from companion.session.group.overview import overview

    wanted = " ".join(text)
    found = [one for one in map(overview, latest_first()) if one.matches(wanted)]
    if as_json:
        print_json(
            [
                {
                    "name": one.name,
                    "title": one.title or None,
                    "path": str(one.path),
                    "entries": one.entries,
                    "played": one.played and one.played.moment.isoformat(),
                    "day": one.played and one.played.day.isoformat(),
                    "error": one.error or None,
                }
                for one in found
            ]
        )
    elif found:
        head: tuple[Header, ...] = ("Session", "Played", Right("Entries"), "Latest match")
        rows: list[tuple[str, ...]] = [(o.name, o.when, str(o.entries), o.status) for o in found]
        if any(one.title for one in found):
            head = (*head, "Title")
            rows = [(*row, clip(one.title, 60)) for row, one in zip(rows, found, strict=True)]
        print_page([Grid(head, rows)], whole=True)
    elif wanted:
        click.echo(printable(f"No session has “{clip(wanted)}” in its name, title or players"))
    else:
        click.echo(printable(f"No sessions yet in {folder.home()}"))


@click.command()
@session_argument
@click.argument("new")
@json_option
def rename(name: str, new: str, as_json: bool) -> None:
    """Give a session another name. It keeps its page's address and its seats."""
    from companion.session.storage import moving

    old = folder.locate(name)
    path = moving.rename(old, new)
    # A path may take it out of the data folder, where its name alone would not find it.
    now = path.stem if path.parent == old.parent else path
    print_result(as_json, {"path": str(path)}, f"Renamed {old.stem} to {now}")


@click.command()
@session_argument
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def delete(name: str, yes: bool, as_json: bool) -> None:
    """Move a session to the folder of deleted ones."""
    from companion.session.group.overview import overview
    from companion.session.storage import moving

    old = folder.existing(folder.locate(name))
    if not yes:
        if not sys.stdin.isatty():
            raise CompanionError(f"There is no terminal to ask on: add --yes to delete {old.stem}")
        seen = overview(old)
        if not click.confirm(f"Delete {seen.name} ({seen.summary})?", err=True):
            raise CompanionError("Nothing was deleted")
    path = moving.delete(old)
    print_result(as_json, {"path": str(path)}, f"Moved {old.stem} to {path}")


COMMANDS = (list_sessions, rename, delete)
