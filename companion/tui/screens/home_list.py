"""The home screen's list: what can be started, and then the sessions."""

from functools import partial
from pathlib import Path

from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option
from textual.worker import get_current_worker

from companion.reports.layout import fitted, padded
from companion.session.group.nights import latest_first
from companion.session.group.overview import Overview, overview
from companion.text import printable

_NAME_WIDTH = 20
# Until there is a search, older sessions show only a name and a date: the rest takes a replay.
_DESCRIBED = 12
# By the name of the screen's action.
_ALWAYS = {
    "new": ("New session", "Seat the players and start a match"),
    "demo": ("Demo", "A duel under way, in six short steps; nothing is kept"),
}
_WITH_SESSIONS = {
    "again": ("Next night", "The same group again: tick who is here, and pick a game"),
    "standings": ("Standings", "Wins, and who owes whom, across nights"),
    "back_up": ("Back up", "Every session in one file"),
}
_RESTORE = {"restore": ("Restore", "Bring back a deleted night, or bring in a backup")}


def _prompt(name: str, about: str) -> Content:
    return Content.assemble(
        (f" {padded(fitted(name, _NAME_WIDTH), _NAME_WIDTH)!s}  ", "bold"), about
    )


def _session_prompt(seen: Overview) -> Content:
    when = seen.when.removeprefix(seen.name[:10] + " ")
    return _prompt(seen.name, "  ".join(filter(None, (fitted(seen.title, 32), when, seen.status))))


class HomeList(OptionList):
    """An option's id is an action's name or a session's path."""

    class Described(Message):
        def __init__(self, seen: Overview) -> None:
            super().__init__()
            self.seen = seen

    def __init__(self) -> None:
        super().__init__()
        self.played = latest_first()
        self._seen: dict[Path, Overview] = {}
        # The sessions that are listed, and the search that they match. None if there is none.
        self._shown: dict[str | None, Path] = {}
        self._wanted: str | None = None

    def on_mount(self) -> None:
        self._fill()
        self.call_after_refresh(self._describe)

    @property
    def paths(self) -> list[Path]:
        return list(self.played)

    @property
    def chosen(self) -> Path | None:
        """The highlighted session, if it is a session that is highlighted."""
        option = self.highlighted_option
        return self._shown.get(option.id) if option else None

    @property
    def unread(self) -> int:
        return sum(path not in self._seen for path in self.paths)

    def reload(self, highlight: Path | None = None) -> None:
        self.played, self._seen = latest_first(), {}
        self._fill(highlight)
        self._describe()

    def search(self, text: str | None) -> None:
        """List only the sessions that match or, with None, everything again."""
        begun, self._wanted = self._wanted is None, text
        self._fill(self.chosen if text is None else None)
        if begun or text is None:
            self._describe()

    def _overview(self, path: Path) -> Overview:
        return self._seen.get(path) or Overview(
            path, printable(path.stem), played=self.played[path]
        )

    def _fill(self, highlight: Path | None = None) -> None:
        found = [one for one in map(self._overview, self.paths) if one.matches(self._wanted or "")]
        self._shown = {str(one.path): one.path for one in found}
        self.clear_options()
        if self._wanted is None:
            actions = _ALWAYS | (_WITH_SESSIONS if self.paths else {}) | _RESTORE
            self.add_options([*(Option(_prompt(*text), id) for id, text in actions.items()), None])
        first = self.option_count if found else 0
        self.add_options([Option(_session_prompt(one), str(one.path)) for one in found])
        kept = str(highlight) in self._shown
        self.highlighted = self.get_option_index(str(highlight)) if kept else first

    def _describe(self) -> None:
        paths = self.paths[:_DESCRIBED] if self._wanted is None else self.paths
        unread = [path for path in paths if path not in self._seen]
        self.run_worker(partial(self._read, unread), thread=True, exclusive=True)

    def _read(self, paths: list[Path]) -> None:
        for path in paths:
            if get_current_worker().is_cancelled:
                return
            self.post_message(self.Described(overview(path)))

    def on_home_list_described(self, message: Described) -> None:
        seen = message.seen
        if seen.path in self.played:
            self._seen[seen.path] = seen
            if str(seen.path) in self._shown:
                self.replace_option_prompt(str(seen.path), _session_prompt(seen))
            elif seen.matches(self._wanted or ""):
                self._fill(self.chosen)
