"""What the commands share."""

import gc
import json
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from companion.errors import CompanionError
from companion.table import sessions

if TYPE_CHECKING:
    from companion.story.document import Block
    from companion.table.table import Table

T = TypeVar("T")


def _session_names(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    return [path.stem for path in sessions.recent() if path.stem.startswith(typed)]


session_argument = click.argument("session", shell_complete=_session_names)
optional_session = click.argument("session", required=False, shell_complete=_session_names)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
FILE = click.Path(path_type=Path, readable=False)


def settle() -> None:
    """Collect garbage from here on, but never pause play to walk what was loaded at the start."""
    gc.freeze()
    gc.enable()


@contextmanager
def opened(session: str) -> Iterator["Table"]:
    """A session to read. If it is damaged, the block sees what is sound and the error follows."""
    from companion.table.table import Table

    with Table(sessions.locate(session)) as table:
        yield table
    if table.damage:
        raise CompanionError(f"{table.damage}. Only what came before it was read")


@contextmanager
def file_lines(path: Path, longest: int) -> Iterator[Iterator[str]]:
    from companion.language.script import LARGEST_FILE, TOO_LARGE, lines_in

    def lines() -> Iterator[str]:
        try:
            yield from lines_in(file, longest)
        except (CompanionError, OSError) as error:
            raise CompanionError(f"{path}: {error}") from None

    try:
        if path.stat().st_size > LARGEST_FILE:
            raise CompanionError(f"{path}: {TOO_LARGE}")
        file = path.open("rb")
    except OSError as error:
        raise CompanionError(f"Cannot read {path}: {error.strerror}") from None
    with file:
        yield lines()


def print_json(data: Any) -> None:
    click.echo(json.dumps(data))


def print_page(blocks: Iterable["Block"], *, whole: bool = False) -> None:
    """With `whole`, a pipe gets rows that are never wrapped."""
    from companion.story.layout import text_of

    width = min(shutil.get_terminal_size().columns, 100)
    click.echo(text_of(blocks, 10_000 if whole and not sys.stdout.isatty() else width))


def with_progress(items: Sequence[T]) -> Iterator[T]:
    """`items`, with a bar on a terminal if there are enough of them to wait for."""
    hidden = len(items) < 2000 or not sys.stderr.isatty()
    with click.progressbar(
        items, label="Replaying", file=sys.stderr, hidden=hidden, update_min_steps=200
    ) as bar:
        yield from bar
