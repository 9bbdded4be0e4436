"""The pages that are a tap away from the table: its log, the rules and the standings."""

import asyncio
from collections.abc import Iterable, Iterator
from itertools import chain
from urllib.parse import quote

from aiohttp import web

from companion.engine.display.document import Block, EndOfFold, Fold, Heading, Paragraph
from companion.engine.display.styled import strong
from companion.reports.exports import html_page
from companion.reports.exports.files import FORMATS, log_blocks
from companion.reports.record.gathering import gather
from companion.reports.record.season import Season
from companion.session import folder
from companion.session.open_session import OpenSession
from companion.web.feed import GONE, Feed

# A page's styles are its own, and users' text in it is escaped.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
MOST_WAITING = 40
_BACK = '<p><a href="./">← Back to the table</a></p>\n'
NAMES = ("log.md", "log.html", "rules.html", "standings.html")


class Documents:
    def __init__(self, feed: Feed) -> None:
        self._feed, self._session = feed, feed.session
        # By name: the view that it was last written for, and its text.
        self._written: dict[str, tuple[object, str]] = {}
        self._gathering = asyncio.Lock()
        # The connections that wait for the standings, through no fault of their own.
        self.waiting: set[web.RequestHandler] = set()

    async def handle(self, request: web.Request) -> web.Response:
        if self._feed.gone:
            raise web.HTTPGone(text=GONE)
        name = request.match_info["name"]
        if name == "standings.html":
            if len(self.waiting) >= MOST_WAITING:
                raise web.HTTPServiceUnavailable(text="The standings are being worked out.")
            self.waiting.add(request.protocol)
            try:
                text = await self._standings()
            finally:
                self.waiting.discard(request.protocol)
        else:
            text = self._text(name)
        # Chrome holds back a page that is downloaded over plain HTTP, so pages are shown in place.
        if name.endswith(".html"):
            headers = {"Content-Security-Policy": _POLICY}
            return web.Response(text=text, content_type="text/html", headers=headers)
        saved_as = f"attachment; filename*=UTF-8''{quote(self._session.name)}.md"
        headers = {"Content-Disposition": saved_as}
        return web.Response(text=text, content_type="text/markdown", headers=headers)

    def _text(self, name: str) -> str:
        """A document that depends on this session alone, and so holds until the view changes."""
        view, (written_for, text) = self._feed.view, self._written.get(name, (None, ""))
        if written_for is not view:
            if name == "rules.html":
                text = _page("Rules", _rules(self._session))
            elif name == "log.html":
                text = _page(self._session.title, log_blocks(self._session, None))
            else:
                text = FORMATS["md"].render(self._session)
            self._written[name] = view, text
        return text

    async def _standings(self) -> str:
        # The data folder may hold other groups' nights, which are no business of this table's.
        people = set(self._session.table.person_keys().values())
        paths = folder.with_recent(self._session.file.path)
        async with self._gathering:
            record = await asyncio.to_thread(gather, paths, Season(people=people), pooled=False)
        details = record.details()
        folded = [Fold("Head to head, and over time"), *details, EndOfFold()] if details else []
        return _page("Standings", [*record.page(), *folded])


def _rules(session: OpenSession) -> Iterator[Block]:
    """The game being played comes first, and the others are folded away."""
    now = session.table.snapshot()
    playing = now.info.spec if now.info else None
    yield Heading("Rules", 1)
    for spec in sorted(now.catalog.games.values(), key=lambda spec: spec is not playing):
        yield Heading(spec.title) if spec is playing else Fold(spec.title)
        setup = now.info.setup if now.info and spec is playing else None
        if setup:
            tonight = [spec.terms(setup), *spec.house_rules(setup)]
            yield Paragraph(strong("In this match: ") + "; ".join(filter(None, tonight)) + ".")
        yield from spec.how_to_play(setup)
        yield from spec.reference(now) if setup else []
        if spec is not playing:
            yield EndOfFold()


def _page(title: str, blocks: Iterable[Block]) -> str:
    return "".join(html_page.document(title, chain([_BACK], html_page.pieces(blocks)), kind="log"))
