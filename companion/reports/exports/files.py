"""The export formats, and the care taken over where they are written."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from pathlib import Path
from typing import IO

from msgspec import Struct

from companion.engine.display.document import Block, Paragraph
from companion.engine.display.styled import strong
from companion.engine.entries.answers import Answers, spell_answer
from companion.engine.parsing.word_lookup import choose, find
from companion.engine.replay.snapshot import Snapshot
from companion.errors import CompanionError, Refusal
from companion.language.reader import LONGEST_LINE
from companion.reports.exports import (
    archive,
    html_page,
    markdown,
    recap,
    sheets,
    spreadsheet,
    written,
)
from companion.reports.exports.night_log import DAMAGED, log_page
from companion.session.folder import typed_path
from companion.session.open_session import OpenSession
from companion.text import clip, fold, listed, printable


def log_blocks(session: OpenSession, zone: tzinfo | None) -> Iterator[Block]:
    blocks = log_page(session.title, session, zone)
    yield next(blocks)
    if session.file.damage:
        yield Paragraph(strong(DAMAGED))
    yield from blocks


def _markdown(session: OpenSession, zone: tzinfo | None) -> Iterator[str]:
    yield from markdown.pieces(log_blocks(session, zone))
    yield "\n"


def _html(session: OpenSession, zone: tzinfo | None) -> Iterator[str]:
    return html_page.document(
        session.title, html_page.pieces(log_blocks(session, zone)), kind="log"
    )


def _script(session: OpenSession, _: tzinfo | None) -> Iterator[str]:
    for number in range(1, session.entries + 1):
        line, entry = session.steps.spelled(number), session.history.projection.entries[number - 1]
        if len(line) > LONGEST_LINE and isinstance(entry, Answers) and not entry.uses_hand:
            # Spelled out, thousands of throws no longer fit the line that they were typed on.
            before = session.table.snapshot(number - 1)
            yield from (f"{spell_answer(answer, before)}\n" for answer in entry.given)
        else:
            yield f"{line}\n"


def _setup(session: OpenSession, _: tzinfo | None) -> Iterator[str]:
    yield "# Homebrew, characters and routines. To use them: companion enter SESSION FILE\n"
    snapshot = Snapshot(session.table.snapshot().catalog)
    for entry in session.table.carried_over():
        yield f"{entry.spell(snapshot)}\n"
        snapshot = snapshot.after(entry)


class Format(Struct, frozen=True):
    # What follows the session's name in the file's usual name.
    suffix: str
    # The text a little at a time, since that of a long session outgrows memory, or all the bytes.
    body: Callable[[OpenSession, tzinfo | None], Iterator[str] | bytes]
    # The last line, which says what the file is an export of. `{}` is the session's id.
    mark: str = ""
    # The endings of a path that pick this format when none is named.
    endings: tuple[str, ...] = ()

    def pieces(self, session: OpenSession, zone: tzinfo | None = None) -> Iterator[str]:
        """Times are given in `zone`, or else in this machine's."""
        body = self.body(session, zone)
        if isinstance(body, bytes):
            raise CompanionError(f"A {self.suffix} file is not text: use companion export")
        return self._marked(body, session)

    def _marked(self, body: Iterator[str], session: OpenSession) -> Iterator[str]:
        yield from body
        if self.mark:
            yield f"{self.mark.format(session.id)}\n"

    def render(self, session: OpenSession, zone: tzinfo | None = None) -> str:
        return "".join(self.pieces(session, zone))

    def write(self, session: OpenSession, file: IO[bytes]) -> None:
        body = self.body(session, None)
        if isinstance(body, bytes):
            file.write(body)
        else:
            file.writelines(piece.encode() for piece in self._marked(body, session))


FORMATS = {
    # The mark is a link definition that nothing uses: no viewer shows it.
    "md": Format(".md", _markdown, "[//]: # (companion session {})", (".md", ".txt")),
    "html": Format(".html", _html, "<!-- companion log {} -->", (".html",)),
    "recap": Format("-recap.txt", recap.pieces, "(companion recap {:.10})"),
    "csv": Format(".csv", spreadsheet.lines, endings=(".csv",)),
    "xlsx": Format(".xlsx", spreadsheet.as_workbook, endings=(".xlsx",)),
    "sheets": Format("-sheets.html", sheets.pieces, "<!-- companion sheets {} -->"),
    "setup": Format("-setup.txt", _setup, "# companion setup {}"),
    "script": Format(".txt", _script, "# companion session {}"),
    "jsonl": Format(".jsonl", archive.dump_lines, endings=(".jsonl",)),
}
ENDINGS = {ending: name for name, format in FORMATS.items() for ending in format.endings}


def _is_folder(to: str | Path) -> bool:
    """Whether `to` is a folder, or is written as one."""
    written_as_one = str(to).endswith(("/", os.sep, "/."))
    return written_as_one or os.path.isdir(os.path.expanduser(to))  # noqa: PTH111, PTH112


def _format_for(to: str | Path | None) -> str:
    ending = "" if not to or _is_folder(to) else Path(to).suffix.lower()
    if ending and ending not in ENDINGS:
        raise Refusal(
            f"No format ends in {clip(ending)}: end the path in {listed(ENDINGS, 'or')}, "
            f"or name one of the formats {listed(FORMATS)}"
        )
    return ENDINGS.get(ending, "md")


def _is_same(path: Path, other: Path) -> bool:
    return path.exists() and other.exists() and path.samefile(other)


def _is_replaceable(path: Path, session: OpenSession, format: str) -> bool:
    """Whether `path` is empty, or this session's export in this format, just as it was written."""
    if written.is_empty(path):
        return True
    # A damaged session's export may be the only copy of what came after the damage.
    if session.file.damage or not path.is_file():
        return False
    # The export of a copy that has gone further, or another way, is not this session's.
    digests = written.versions_of(path, format)
    return session.id in digests or any(one.digest in digests for one in session.file.records())


def _destination(session: OpenSession, format: str, to: str | Path | None) -> Path:
    """The file that `to` stands for. A folder, or nothing, stands for one of the usual name."""
    name = session.name + FORMATS[format].suffix
    if not to:
        return Path("exports", name)
    path = Path(os.path.expanduser(to))  # noqa: PTH111 (never raises)
    return path / name if _is_folder(to) else path


def free_path(session: OpenSession, format: str = "md", to: str | Path | None = None) -> Path:
    """Where `to` says or, if the file there must be kept, a numbered one beside it."""
    path = first = _destination(session, format, to)
    suffix, number = first.suffix if to else FORMATS[format].suffix, 1
    with suppress(OSError, ValueError):  # Writing to it will say why.
        while not _is_replaceable(path, session, format):
            number += 1
            path = first.with_name(f"{first.name.removesuffix(suffix)}-{number}{suffix}")
    return path


def export(session: OpenSession, argument: str = "") -> str:
    """Carry out `export [PATH]`, and say what was done. `export csv` is `save csv`."""
    words = argument.split()
    if 0 < len(words) <= 2 and fold(words[0]) in FORMATS:
        return save(session, argument)
    return _write_in_play(session, None, argument)


def save(session: OpenSession, argument: str) -> str:
    """Carry out `save [FORMAT] [PATH]`, and say what was done."""
    if not argument:
        raise Refusal(f"Every entry is already saved. For a file, add {listed(FORMATS, 'or')}")
    word, *rest = argument.split(maxsplit=1)
    is_path = any(sign in argument for sign in (".", "/", os.sep))
    if is_path and not (word.isalpha() and find(word, {name: name for name in FORMATS})):
        return _write_in_play(session, None, argument)
    return _write_in_play(session, choose(word, "a format", list(FORMATS)), "".join(rest))


def _write_in_play(session: OpenSession, format: str | None, typed: str) -> str:
    """A file that must be kept is never a reason to refuse: the export goes beside it."""
    to = typed_path(typed)
    format = format or _format_for(to)
    wanted, free = _destination(session, format, to), free_path(session, format, to)
    told = f"Exported to {write(session, format, free)}"
    if free != wanted:
        told = f"{wanted.name} has been edited or holds something else, so it is kept. {told}"
    return printable(told)


def write(
    session: OpenSession,
    format: str | None = None,
    to: str | Path | None = None,
    *,
    force: bool = False,
) -> Path:
    """Write the export whole or not at all, and give its full path."""
    format = format or _format_for(to)
    if session.file.damage and not to:
        to = free_path(session, format)
    path = _destination(session, format, to)
    with suppress(OSError, ValueError):  # Writing to it will say why.
        if _is_same(path, session.file.path):
            raise CompanionError(f"Cannot export to {path}: that is a session's file name")
    return written.write_whole(
        path,
        partial(FORMATS[format].write, session),
        kind=format,
        version=session.history.digest,
        may_replace=lambda there: force or _is_replaceable(there, session, format),
    )
