"""What the forms share: labelled fields, and the people of earlier sessions."""

from collections.abc import Iterator

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Label

from companion.engine.replay.snapshot import Snapshot
from companion.engine.replay.spec import AnySpec
from companion.games import CATALOG
from companion.session import folder
from companion.session.open_session import OpenSession
from companion.session.overview import overview
from companion.text import fold

_SESSIONS_CONSULTED = 6


def field(name: str, widget: Widget, about: str | None = None) -> Horizontal:
    remark = [] if about is None else [Label(about, classes="about", markup=False)]
    return Horizontal(Label(name, classes="name"), widget, *remark, classes="field")


class People:
    """The players of the open session, if there is one, and then of the latest others."""

    def __init__(self, session: OpenSession | None = None) -> None:
        self._session = session
        # What a form builds its commands on.
        self.now = session.table.snapshot() if session else Snapshot(CATALOG)
        own = session.file.path if session else None
        earlier = (overview(p).last for p in folder.recent()[:_SESSIONS_CONSULTED] if p != own)
        self.snapshots = [self.now, *filter(None, earlier)]
        # By folded name.
        self.names: dict[str, str] = {}
        for snapshot in self.snapshots:
            for name in snapshot.roster.names().values():
                self.names.setdefault(fold(name), name)

    def last_options(self, spec: AnySpec) -> dict[str, object]:
        """The options chosen when the game was last played, but for any that name a player."""
        for snapshot in self._matches():
            if snapshot.info and snapshot.info.spec is spec:
                setup = snapshot.info.setup
                chosen = setup.values_of(spec.options, setup.typed + setup.kept)
                return {o.key: chosen[o.key] for o in spec.options if o.values and o.key in chosen}
        return {}

    def _matches(self) -> Iterator[Snapshot]:
        """Each match of the open session, the latest first, and then the last of each other."""
        yield self.now
        if session := self._session:
            yield from map(session.table.snapshot, reversed(session.matches.starts()[:-1]))
        yield from self.snapshots[1:]
