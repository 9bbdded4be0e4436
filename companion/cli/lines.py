"""Feeds a session from a script, a pipe or a plain terminal."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, cast

import click

from companion.cli.common import UNWRAPPED, print_json, print_page
from companion.cli.plain_words import USAGES, PlainWords
from companion.engine.commands import Help
from companion.engine.display.direction import isolate_words
from companion.engine.display.log import LineKind
from companion.errors import CompanionError, Refusal
from companion.language.reader import LONGEST_LINE
from companion.language.screen_words import ScreenCommand
from companion.language.script import count_steps, file_lines, lines_in, script_line
from companion.reports.board_page import board_page, prompt_text
from companion.reports.layout import text_of
from companion.session.history import MOST_STEPS, TOO_MANY_STEPS
from companion.session.open_session import OpenSession
from companion.session.plan import Plan
from companion.session.replies import reply_to
from companion.text import count


def _prompt(session: OpenSession) -> str:
    if missing := session.steps.missing():
        question = prompt_text(session.table.board(missing.at))
        return f"To resume, answer with resume ANSWER: {question}"
    return prompt_text(session.table.board())


def run_script(session: OpenSession, file: Path, *, as_json: bool) -> None:
    if file.is_file():  # A pipe can be read only once, and meets the limit as it goes.
        room = max(0, MOST_STEPS - session.history.seq)
        with file_lines(file, LONGEST_LINE) as lines:
            if count_steps(lines, most=room + 1) > room:
                raise CompanionError(f"{file} has too many lines: {TOO_MANY_STEPS}")
    # Nothing is answered until all is stored, and the replies to a long script outgrow memory.
    with SpooledTemporaryFile(1 << 22, "w+", encoding="utf-8", errors="replace") as replies:
        _enter_script(session, file, replies, as_json=as_json)
        session.close()  # If the file has gone since the save, this rescues it.
        replies.seek(0)
        _print_replies(replies, session.file.take_json_news() if as_json else {})
    if session.file.moved:
        click.echo(session.file.moved, err=True)


def _print_replies(replies: IO[str], news: dict[str, str]) -> None:
    """The keys of `news` are added to the last reply."""
    last = ""
    while lines := replies.readlines(1 << 16):
        click.echo(last + "".join(lines[:-1]), nl=False)
        last = lines[-1]
    if news and last:
        print_json(json.loads(last) | news)
    else:
        click.echo(last, nl=False)


def tell_news(session: OpenSession) -> None:
    """Say so, if play has moved to a new file."""
    if news := session.file.take_news():
        click.echo(news, err=True)


def _enter_script(session: OpenSession, file: Path, replies: IO[str], *, as_json: bool) -> None:
    number = stored = 0

    def answer(plan: Plan | Help) -> None:
        if as_json:
            print(json.dumps(session.state()), file=replies)
        elif isinstance(plan, Plan) and (
            plan.event.type == "new" or plan.corrected or plan.leaves_out
        ):
            told = reply_to(plan)
            replies.writelines(
                f"{file}:{number}: {line}\n"
                for line in told
                if line.kind is LineKind.WARNING
                or (plan.corrected and line.kind is LineKind.PENDING)
            )

    with file_lines(file, LONGEST_LINE) as lines:
        try:
            with session.file.batch():
                for line in lines:
                    number += 1
                    if outcome := session.enter(script_line(line)):
                        stored += isinstance(outcome, Plan)
                        answer(outcome)
        except Refusal as refusal:
            is_log = file.suffix.lower() == ".md" and not stored
            hint = ". A Markdown log is not a script: export with --format script" if is_log else ""
            raise CompanionError(f"{file}:{number}: {refusal}{hint}") from None
    if not as_json:
        print(f"Stored {count(stored, 'line')} in {session.name}.", file=replies)
        print(_prompt(session), file=replies)


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives `input` line editing and recall)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> ")
    click.echo()


def converse(session: OpenSession, *, as_json: bool) -> bool:
    """Answer each line of standard input. Returns whether all of them were accepted."""
    all_accepted, words = True, PlainWords(session)
    session.file.listen()
    if sys.stdin.isatty() and not as_json:
        print_page(board_page(session.table.board()))
        click.echo(f"{_prompt(session)}\n(help lists the words; quit leaves)")
        lines = _typed_lines()
    else:
        lines = lines_in(cast(BufferedIOBase, sys.stdin.buffer))
    for line in lines:
        try:
            word = session.hints.screen_command(script_line(line), plain=True)
            if word is None:
                _enter(session, words, line, as_json=as_json)
            else:
                _answer_word(session, words, word, as_json=as_json)
                if word.word == "quit":
                    break
        except CompanionError as error:
            all_accepted = False
            if as_json:
                print_json({"error": str(error)} | session.file.take_json_news())
            else:
                click.echo(error, err=True)
        if not as_json:
            tell_news(session)
    session.close()
    tell_news(session)
    return all_accepted


def _enter(session: OpenSession, words: PlainWords, line: str, *, as_json: bool) -> None:
    """Enter a line and answer it, after what phones have entered since the last answer."""
    seen = session.position()
    outcome = session.enter(line)
    if not as_json and (news := session.steps.from_phones(seen)):
        click.echo(isolate_words(news))
        if outcome is None:
            _ask(session, words)
    _answer(session, words, outcome, as_json=as_json)


def _ask(session: OpenSession, words: PlainWords) -> None:
    now = session.table.snapshot()
    is_over = now.info and not now.running and not session.steps.missing()
    click.echo("The match is over: new or rematch starts another" if is_over else _prompt(session))
    if words.odds and not session.steps.missing() and (odds := words.odds_text()):
        click.echo(f"  Odds: {odds}")


def _answer_word(
    session: OpenSession, words: PlainWords, command: ScreenCommand, *, as_json: bool
) -> None:
    page = words.answer(command)
    if as_json:
        print_json(
            session.state() | session.file.take_json_news() | {"text": text_of(page, UNWRAPPED)}
        )
        return
    if command.word in ("export", "save", "recap"):
        click.echo(text_of(page, UNWRAPPED))
    else:
        print_page(page)
    if command.word != "quit":
        _ask(session, words)


def _answer(
    session: OpenSession, words: PlainWords, plan: Plan | Help | None, *, as_json: bool
) -> None:
    if plan is None:
        return
    page = session.hints.help(plan.word, USAGES) if isinstance(plan, Help) else []
    if as_json:
        print_json(session.state() | session.file.take_json_news())
    elif isinstance(plan, Help):
        print_page(page)
    else:
        for place, line in enumerate(reply_to(plan)):
            number = session.entries if plan.is_entry and not place else ""
            click.echo(isolate_words(f"{number:>3}  {line}"))
        _ask(session, words)
