"""The export formats, and the care taken over where they are written."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import tzinfo
from pathlib import Path
from typing import IO, NamedTuple

from companion.engine.answers import Answers
from companion.engine.document import Block, Paragraph
from companion.engine.matching import choose
from companion.engine.styled import strong
from companion.engine.words import QUOTES
from companion.errors import CompanionError, Refusal
from companion.language.reader import LONGEST_LINE
from companion.reports import archive, markdown
from companion.reports.night_log import DAMAGED, log_page
from companion.session.open_session import OpenSession
from companion.text import fold, listed, printable

_EDGE = 4096
# What Windows answers when a file that is open elsewhere is to be replaced.
_IN_USE = (5, 32)


def _log(session: OpenSession, zone: tzinfo | None) -> Iterator[Block]:
    blocks = log_page(session.title, session, zone)
    yield next(blocks)
    if session.damage:
        yield Paragraph(strong(DAMAGED))
    yield from blocks


def _markdown(session: OpenSession, zone: tzinfo | None) -> Iterator[str]:
    yield from markdown.pieces(_log(session, zone))
    yield "\n"


def _html(session: OpenSession, zone: tzinfo | None) -> Iterator[str]:
    from companion.reports import html_page

    return html_page.document(session.title, html_page.pieces(_log(session, zone)), kind="log")


def _recap(session: OpenSession, zone: tzinfo | None) -> Iterator[str]:
    from companion.reports import recap

    yield f"{recap.text(session, zone)}\n\n"


def _csv(session: OpenSession, zone: tzinfo | None) -> Iterator[str]:
    from companion.reports import spreadsheet

    return spreadsheet.lines(session, zone)


def _sheets(session: OpenSession, _: tzinfo | None) -> Iterator[str]:
    from companion.reports import sheets

    return sheets.pieces(session)


def _setup(session: OpenSession, _: tzinfo | None) -> Iterator[str]:
    from companion.reports import setup_script

    return setup_script.lines(session)


def _jsonl(session: OpenSession, _: tzinfo | None) -> Iterator[str]:
    return archive.dump_lines(session)


def _script(session: OpenSession, _: tzinfo | None) -> Iterator[str]:
    for number in range(1, session.entries + 1):
        line, entry = session.spelled(number), session.history.projection.entries[number - 1]
        if len(line) > LONGEST_LINE and isinstance(entry, Answers) and not entry.uses_hand:
            # Spelled out, thousands of throws no longer fit the line that they were typed on.
            before = session.snapshot(number - 1)
            yield from (f"{answer.spell(before)}\n" for answer in entry.given)
        else:
            yield f"{line}\n"


class Format(NamedTuple):
    # What follows the session's name in the file's usual name.
    suffix: str
    # The text a little at a time, since that of a long session outgrows memory.
    body: Callable[[OpenSession, tzinfo | None], Iterator[str]]
    # The last line, by which a later export knows this one. `{}` is the session's id.
    mark: str = ""

    def pieces(self, session: OpenSession, zone: tzinfo | None = None) -> Iterator[str]:
        """Times are given in `zone`, or else in this machine's."""
        yield from self.body(session, zone)
        if self.mark:
            yield f"{self.mark.format(session.id)}\n"

    def render(self, session: OpenSession, zone: tzinfo | None = None) -> str:
        return "".join(self.pieces(session, zone))

    def write(self, session: OpenSession, file: IO[bytes]) -> None:
        file.writelines(piece.encode() for piece in self.pieces(session))


FORMATS = {
    # The mark is a link definition that nothing uses: no viewer shows it.
    "md": Format(".md", _markdown, mark="[//]: # (companion session {})"),
    "html": Format(".html", _html, mark="<!-- companion log {} -->"),
    "recap": Format("-recap.txt", _recap, mark="(companion recap {:.10})"),
    "csv": Format(".csv", _csv),
    "sheets": Format("-sheets.html", _sheets, mark="<!-- companion sheets {} -->"),
    "setup": Format("-setup.txt", _setup, mark="# companion setup {}"),
    "script": Format(".txt", _script, mark="# companion session {}"),
    "jsonl": Format(".jsonl", _jsonl),
}
# The format that a path's extension picks when none is named. Any other gets Markdown.
EXTENSIONS = {".jsonl": "jsonl", ".html": "html", ".csv": "csv"}


def _is_folder(to: str | Path) -> bool:
    """Whether `to` is a folder, or is written as one."""
    written_as_one = str(to).endswith(("/", os.sep, "/."))
    return written_as_one or os.path.isdir(os.path.expanduser(to))  # noqa: PTH111, PTH112


def _format_for(to: str | Path | None) -> str:
    return "md" if not to or _is_folder(to) else EXTENSIONS.get(Path(to).suffix.lower(), "md")


def _is_same(path: Path, other: Path) -> bool:
    return path.exists() and other.exists() and path.samefile(other)


def _is_replaceable(path: Path, session: OpenSession, format: str) -> bool:
    """Whether `path` is empty, or this session's earlier export in this format."""
    if not path.exists() or not path.stat().st_size:
        return True
    if session.damage:
        return False  # It may be the only copy of what came after the damage.
    if format == "csv":
        from companion.reports import spreadsheet

        return spreadsheet.is_own(path, session.id)
    with path.open("rb") as file:
        head = file.read(_EDGE)
        file.seek(max(0, file.seek(0, os.SEEK_END) - _EDGE))
        tail = file.read().rstrip(b"\r\n")
    if format != "jsonl":
        return tail.endswith(FORMATS[format].mark.format(session.id).encode())
    if not head.startswith(f'{{"companion": "{session.id}"'.encode()):
        return False
    # A backup gives way only to a backup that goes on from it.
    digests = (record.digest.encode() for record in session.records())
    last = tail.rpartition(b'"digest": "')
    return not last[1] or last[2].removesuffix(b'"}') in digests


def free_path(session: OpenSession, format: str = "md") -> Path:
    """The usual place for an export or, if a stranger's file is there, a numbered one beside it."""
    suffix, number = FORMATS[format].suffix, 1
    path = Path("exports", session.name + suffix)
    with suppress(OSError):
        while not _is_replaceable(path, session, format):
            number += 1
            path = path.with_name(f"{session.name}-{number}{suffix}")
    return path


def export(session: OpenSession, typed: str = "") -> str:
    """Carry out `export [PATH]`, and say what was done."""
    told = _told(write(session, to=typed or free_path(session)))
    if fold(typed) in FORMATS and fold(typed) != "md":
        return f"{told}, in Markdown. For that format, type: save {fold(typed)}"
    return told


def save(session: OpenSession, argument: str) -> str:
    """Carry out `save FORMAT [PATH]`, and say what was done."""
    if not argument:
        raise Refusal(f"Every entry is already saved. For a file, add {listed(FORMATS, 'or')}")
    word, *rest = argument.split(maxsplit=1)
    format, typed = choose(word, "a format", list(FORMATS)), "".join(rest).strip(QUOTES)
    return _told(write(session, format, typed or free_path(session, format)))


def _told(path: Path) -> str:
    return printable(f"Exported to {path}")


def write(
    session: OpenSession,
    format: str | None = None,
    to: str | Path | None = None,
    *,
    force: bool = False,
) -> Path:
    """Write the export whole or not at all, and give its full path."""
    format = format or _format_for(to)
    name = session.name + FORMATS[format].suffix
    to = to or (free_path(session, format) if session.damage else Path("exports", name))
    path = Path(to)
    try:
        path = Path(os.path.expanduser(path))  # noqa: PTH111 (never raises)
        path = path / name if _is_folder(to) else path
        if path.exists() and not path.is_file():
            raise CompanionError(f"Cannot export to {path}: it is not a file (-o - prints)")
        path = Path(os.path.realpath(path))
        if path.suffix.lower() == ".db" or _is_same(path, session.path):
            raise CompanionError(f"Cannot export to {path}: that is a session's file name")
        if not force and not _is_replaceable(path, session, format):
            raise CompanionError(
                f"{path} exists and holds what this export does not, so it was not overwritten: "
                "give another path, or --force on the command line"
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{os.urandom(6).hex()}.draft")
        try:
            with draft.open("wb") as file:
                FORMATS[format].write(session, file)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        if getattr(error, "winerror", None) in _IN_USE and path.is_file():
            cause = "it is open in another program, or read-only. Close it, and export again"
        raise CompanionError(f"Cannot export to {path}: {cause}") from None
    return path
