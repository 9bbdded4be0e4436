"""What the forms share: labelled fields, and the people of earlier sessions."""

from pathlib import Path

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Label

from companion.projection.roster import NOBODY, Roster
from companion.rules.duel.build import Build
from companion.table import sessions
from companion.table.overview import overview
from companion.text import fold

_SESSIONS_CONSULTED = 6


def field(name: str, widget: Widget, about: str | None = None) -> Horizontal:
    remark = [] if about is None else [Label(about, classes="about", markup=False)]
    return Horizontal(Label(name, classes="name"), widget, *remark, classes="field")


class People:
    """Names and characters by folded name: this session's first, then the latest sessions'."""

    def __init__(self, roster: Roster = NOBODY, own: Path | None = None) -> None:
        """`own` is the file that `roster` is from, which need not be replayed again."""
        self.names: dict[str, str] = {}
        self.builds: dict[str, Build] = {}
        paths = sessions.recent()[:_SESSIONS_CONSULTED]
        earlier = (overview(path).frame.roster for path in paths if path != own)
        for known in (roster, *earlier):
            for id, name in known.names.items():
                self.names.setdefault(fold(name), name)
                if id in known.builds:
                    self.builds.setdefault(fold(name), known.builds[id])
