"""Finds the sessions in whatever is given to `restore`: a zip, a folder or a single file."""

import lzma
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import msgspec

from companion.errors import CompanionError
from companion.reports.exports.archive import JSONL, Export, begins_with, read_file
from companion.session import folder
from companion.text import clip, count, printable

MOST_FILES = 20_000
LARGEST_SESSION = 1 << 30
# A backup's first file. It gives each session's id by its name, since a zip's own directory is
# believed even when it is damaged, and other programs garble the names in it.
MANIFEST = "manifest.json"
# Digests are random, so no real export packs nearly as tightly as a file of blanks does.
_TIGHTEST_PACKING = 500
_DEEPEST_ZIP = 2
_UTF8_NAME = 0x800
# What reading a spoilt, locked or exotic zip raises.
_BAD_ZIP = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
    ValueError,
    OSError,
)


class Unpacker:
    """Reads one session at a time, and notes all that it could not read."""

    def __init__(self, source: Path, progress: Callable[[int, int], None]) -> None:
        self._source, self._progress = source, progress
        # A sentence on each session that is not given, and the name of each file that is none.
        self.problems: list[str] = []
        self.other_files: list[str] = []
        # From manifests: the id of each session that is still to be found, by name.
        self._expected: dict[str, str] = {}

    def sessions(self) -> Iterator[tuple[str, Export]]:
        """Each session's name and events, which have not been replayed."""
        if self._source.is_dir():
            yield from self._folder()
        else:
            yield from self._file(self._source, self._source.name, depth=0)
        self.problems += [f"{name} is missing from the backup" for name in self._expected]

    def _folder(self) -> Iterator[tuple[str, Export]]:
        paths = list(islice(self._source.rglob("*"), MOST_FILES + 1))
        if len(paths) > MOST_FILES:
            raise CompanionError(f"{self._source} is too large: the limit is {MOST_FILES:,} files")
        inner = (
            PurePosixPath(p.relative_to(self._source).as_posix()) for p in paths if p.is_file()
        )
        wanted = sorted(filter(_is_wanted, inner), key=lambda one: (one.name != MANIFEST, one))
        for done, file in enumerate(wanted):
            self._progress(done, len(wanted))
            yield from self._file(self._source / file, file.name, depth=0)

    def _file(self, path: Path, name: str, depth: int) -> Iterator[tuple[str, Export]]:
        """`name` is what the file is called, where `path` may be a temporary copy."""
        stem, ending = Path(name).stem, Path(name).suffix.lower()
        is_session = ending in (".jsonl", ".db") or begins_with(path, JSONL)
        try:
            if name == MANIFEST:
                with suppress(msgspec.DecodeError, UnicodeError):
                    self._expected |= msgspec.json.decode(path.read_bytes(), type=dict[str, str])
            elif is_session:
                export = read_file(path, Path(name))
                yield self._name_for(stem, export.session_id), export
            elif depth < _DEEPEST_ZIP and (ending == ".zip" or path == self._source):
                yield from self._zip(path, depth)
            else:
                self.other_files.append(name)
        except (CompanionError, *_BAD_ZIP) as error:
            self._note(stem, error)

    def _name_for(self, stem: str, session_id: str) -> str:
        names = [name for name, id in self._expected.items() if id == session_id]
        name = stem if stem in names or not names else names[0]
        self._expected.pop(name, None)
        return name

    def _note(self, name: str, error: Exception) -> None:
        self._expected.pop(name, None)
        cause = getattr(error, "strerror", None) or error
        if isinstance(error, zipfile.BadZipFile):
            cause = "it is damaged, or is not a backup"
        self.problems.append(printable(f"{clip(name, 60)} could not be read: {cause}"))

    def _zip(self, path: Path, depth: int) -> Iterator[tuple[str, Export]]:
        with zipfile.ZipFile(path) as zipped, TemporaryDirectory() as scratch:
            members, copy = zipped.infolist(), Path(scratch, "member")
            if len(members) > MOST_FILES:
                raise CompanionError(f"the limit is {MOST_FILES:,} files")
            if (unlisted := _files_promised(path) - len(members)) > 0:
                self.problems.append(f"The zip is damaged, and hides {count(unlisted, 'file')}")
            members.sort(key=lambda member: not member.filename.endswith(MANIFEST))
            for done, member in enumerate(members):
                self._progress(done, len(members))
                inner = _path_of(member)
                try:
                    if not _unpack(zipped, member, copy):
                        continue
                except (CompanionError, *_BAD_ZIP) as error:
                    self._note(inner.stem, error)
                else:
                    yield from self._file(copy, inner.name, depth + 1)


def _is_wanted(inner: PurePosixPath) -> bool:
    """Not what a system adds to a folder, nor what a data folder keeps of deleted sessions."""
    hidden = any(part.startswith(".") for part in inner.parts)
    return not hidden and folder.deleted().name not in inner.parent.parts


def _path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # Finder and Info-ZIP write UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/"))


def _unpack(zipped: zipfile.ZipFile, member: zipfile.ZipInfo, copy: Path) -> bool:
    """Write the member to `copy`, if it is wanted. Returns whether it was."""
    inner = _path_of(member)
    if inner.is_absolute() or ".." in inner.parts or ":" in member.filename:
        raise CompanionError("its name points outside the folder")
    # Opening it compares its name with a second one in the zip, so a damaged name hides nothing.
    with zipped.open(member) as packed:
        if member.is_dir() or not _is_wanted(inner):
            return False
        if member.file_size > min(LARGEST_SESSION, _TIGHTEST_PACKING * member.compress_size):
            raise CompanionError(
                f"it would unpack to {member.file_size:,} bytes, as no session does"
            )
        with copy.open("wb") as file:
            shutil.copyfileobj(packed, file)
    return True


def _files_promised(path: Path) -> int:
    """The count in the record that ends a zip. `zipfile` never compares it with what it lists."""
    with path.open("rb") as file:
        file.seek(-22, os.SEEK_END)
        end = file.read()
    return int.from_bytes(end[10:12], "little") if end.startswith(b"PK\5\6") else 0
