"""What the commands share."""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.errors import CompanionError
from companion.session import folder
from companion.text import printable

if TYPE_CHECKING:
    from companion.engine.display.document import Block
    from companion.session.open_session import OpenSession
    from events.envelope import Record


def _session_names(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    return [path.stem for path in folder.recent() if path.stem.startswith(typed)]


session_argument = click.argument("name", metavar="SESSION", shell_complete=_session_names)
optional_session = click.argument(
    "name", metavar="[SESSION]", required=False, shell_complete=_session_names
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
FILE = click.Path(path_type=Path, readable=False)
# A width at which no row is wrapped.
UNWRAPPED = 10_000


@contextmanager
def opened(name: str) -> Iterator["OpenSession"]:
    """A session to read. If it is damaged, the block sees what is sound and the error follows."""
    from companion.session.open_session import OpenSession

    with OpenSession(folder.locate(name)) as session:
        yield session
    if session.file.damage:
        raise CompanionError(f"{session.file.damage}. Only what came before it was read")


def print_json(data: Any) -> None:
    click.echo(json.dumps(data))


def print_result(as_json: bool, data: Any, text: str) -> None:
    """Print `data` for a program, or `text` for a person."""
    click.echo(json.dumps(data) if as_json else printable(text))


def print_page(blocks: Iterable["Block"], *, whole: bool = False) -> None:
    """With `whole`, a pipe gets rows that are never wrapped."""
    from companion.reports.layout import text_of

    width = min(shutil.get_terminal_size().columns, 100)
    click.echo(text_of(blocks, UNWRAPPED if whole and not sys.stdout.isatty() else width))


def with_progress(items: Sequence["Record"]) -> Iterator["Record"]:
    """`items`, with a bar on a terminal if there are enough of them to wait for."""
    hidden = len(items) < 2000 or not sys.stderr.isatty()
    with click.progressbar(
        items, label="Replaying", file=sys.stderr, hidden=hidden, update_min_steps=200
    ) as bar:
        yield from bar
