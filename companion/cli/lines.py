"""Feeds a table from a script, a pipe or a plain terminal."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from typing import cast

import click

from companion.cli.common import file_lines, print_json, print_page
from companion.errors import CompanionError, Refusal
from companion.language.help import explain
from companion.language.reader import LONGEST_LINE, Help
from companion.language.script import decoded, lines_in
from companion.story.board import board_of
from companion.story.line import Kind
from companion.story.summary import board_page, prompt_text
from companion.table.plan import Plan
from companion.table.report import report
from companion.table.table import Table
from companion.text import count


def _prompt(table: Table) -> str:
    frame = table.ledger.frames[-1]
    return prompt_text(board_of(frame, frame.roster))


def run_script(table: Table, file: Path, *, as_json: bool) -> None:
    replies: list[str] = []
    number = stored = 0

    def numbered(lines: Iterator[str]) -> Iterator[str]:
        nonlocal number
        for line in lines:
            number += 1
            yield decoded(line)

    def each(plan: Plan | Help) -> None:
        nonlocal stored
        stored += isinstance(plan, Plan)
        if as_json:
            replies.append(json.dumps(table.ledger.state()))
        elif isinstance(plan, Plan) and plan.event.type in ("new", "correction"):
            told = report(plan, table.ledger.timeline, done=True)
            replies.extend(f"{file}:{number}: {line}" for line in told if line.kind is Kind.WARNING)

    with file_lines(file, LONGEST_LINE) as lines:
        try:
            table.enter_all(numbered(lines), each)
        except Refusal as refusal:
            raise CompanionError(f"{file}:{number}: {refusal}") from None
    if not as_json:
        replies += [f"Stored {count(stored, 'line')} in {table.name}.", _prompt(table)]
    if replies:
        click.echo("\n".join(replies))


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives `input` line editing and recall)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> ")
    click.echo()


def converse(table: Table, *, as_json: bool) -> bool:
    """Answer each line of standard input. Says whether all of them were accepted."""
    all_accepted, frames = True, table.ledger.frames
    if sys.stdin.isatty() and not as_json:
        print_page(board_page(board_of(frames[-1], frames[-1].roster)))
        click.echo(f"{_prompt(table)}\n(help lists the words; Ctrl+C leaves)")
        lines = _typed_lines()
    else:
        lines = lines_in(cast(BufferedIOBase, sys.stdin.buffer), largest=None)
    for line in lines:
        try:
            _answer(table, table.enter(decoded(line)), as_json=as_json)
        except CompanionError as error:
            all_accepted = False
            if as_json:
                print_json({"error": str(error)})
            else:
                click.echo(error, err=True)
    return all_accepted


def _answer(table: Table, plan: Plan | Help | None, *, as_json: bool) -> None:
    ledger = table.ledger
    if plan is None:
        return
    page = explain(plan.word, ledger.frames[-1]) if isinstance(plan, Help) else []
    if as_json:
        print_json(ledger.state())
    elif isinstance(plan, Help):
        print_page(page)
    else:
        for place, line in enumerate(report(plan, ledger.timeline, done=True)):
            click.echo(f"{len(ledger.history) if plan.is_entry and not place else '':>3}  {line}")
        click.echo(_prompt(table))
