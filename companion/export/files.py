"""The export formats, and the care taken over where they are written."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import tzinfo
from pathlib import Path
from typing import NamedTuple

from companion.errors import CompanionError
from companion.export import archive, markdown
from companion.export.chronicle import chronicle
from companion.story.document import Paragraph
from companion.story.line import stressed
from companion.table.table import Table

_EDGE = 4096


def as_markdown(table: Table, zone: tzinfo | None = None) -> str:
    blocks = chronicle(table.name, table.ledger, zone)
    if table.damage:
        blocks.insert(1, Paragraph(stressed("The session is damaged, and this log stops there.")))
    # A link definition that nothing uses: no viewer shows it.
    return f"{markdown.render(blocks)}\n[//]: # (companion session {table.ledger.session_id})\n"


def as_script(table: Table) -> str:
    ledger = table.ledger
    lines = map(ledger.typed, range(1, len(ledger.history) + 1))
    return "".join(f"{line}\n" for line in (*lines, f"# companion session {ledger.session_id}"))


class Format(NamedTuple):
    suffix: str
    render: Callable[[Table], str]


FORMATS = {
    "md": Format(".md", as_markdown),
    "script": Format(".txt", as_script),
    "jsonl": Format(".jsonl", archive.dump),
}


def _is_replaceable(path: Path, table: Table, format: str) -> bool:
    """Whether `path` is empty, or an earlier export of this session that holds nothing more."""
    if not path.exists() or not path.stat().st_size:
        return True
    if table.damage:
        return False  # It may be the only copy of what came after the damage.
    id = table.ledger.session_id
    with path.open("rb") as file:
        head = file.read(_EDGE)
        file.seek(max(0, file.seek(0, os.SEEK_END) - _EDGE))
        tail = file.read().rstrip(b"\r\n)")
    if head.startswith(f'{{"companion": "{id}"'.encode()):
        # A backup gives way only to a backup that goes on from it.
        digests = {record.digest.encode() for record in table.records()}
        last = tail.rpartition(b'"digest": "')
        return format == "jsonl" and (not last[1] or last[2].removesuffix(b'"}') in digests)
    return tail.endswith(f"companion session {id}".encode())


def free_path(table: Table, format: str = "md") -> Path:
    """The usual place for an export or, if a stranger's file is there, a numbered one beside it."""
    suffix, number = FORMATS[format].suffix, 1
    path = Path("exports", table.name + suffix)
    with suppress(OSError):
        while not _is_replaceable(path, table, format):
            number += 1
            path = path.with_name(f"{table.name}-{number}{suffix}")
    return path


def write(table: Table, format: str = "md", to: Path | None = None, *, force: bool = False) -> Path:
    """Write the export whole or not at all, and give its full path."""
    name = table.name + FORMATS[format].suffix
    path = to or (free_path(table, format) if table.damage else Path("exports", name))
    try:
        path = Path(os.path.expanduser(path))  # noqa: PTH111 (never raises)
        path = path / name if path.is_dir() else path
        if path.exists() and not path.is_file():
            raise CompanionError(f"Cannot export to {path}: it is not a file (-o - prints)")
        path = Path(os.path.realpath(path))
        if path.suffix.lower() == ".db" or (path.exists() and path.samefile(table.path)):
            raise CompanionError(f"Cannot export to {path}: that is a session's file name")
        if not force and not _is_replaceable(path, table, format):
            raise CompanionError(
                f"{path} exists and holds what this export does not, so it was not overwritten: "
                "give another path, or --force on the command line"
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{os.urandom(6).hex()}.draft")
        try:
            draft.write_bytes(FORMATS[format].render(table).encode())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CompanionError(f"Cannot export to {path}: {cause}") from None
    return path
