"""A page to print: a card for each character, and each game in short."""

from collections.abc import Iterator

from companion.engine.display.direction import isolate_remark
from companion.engine.display.document import Heading, Paragraph
from companion.reports.exports import html_page
from companion.session.open_session import OpenSession


def pieces(session: OpenSession, _zone: object = None) -> Iterator[str]:
    """Characters are as the next match would have them, under the last match's house rules."""
    return html_page.document(f"{session.title}: sheets", _body(session), kind="sheets")


def _body(session: OpenSession) -> Iterator[str]:
    now = session.table.snapshot()
    latest = {type(info.spec): info for info in session.matches.set_ups()}
    cards, summaries = [], []
    for family in now.catalog.families():
        info = latest.get(type(family))
        spec, setup = (info.spec, info.setup) if info else (family, None)
        options = setup.options if setup else None
        rules = spec.house_rules(setup) if setup else []
        characters = (
            spec.characters.cards(now, options or spec.options_for((), {}), rules)
            if spec.characters
            else []
        )
        cards += characters
        if characters or info:
            summaries.append([Heading(f"{spec.title}: how to play"), *spec.how_to_play(setup)])
    yield from html_page.pieces([Heading(isolate_remark(session.title), 1)])
    if not cards:
        yield from html_page.pieces([Paragraph("This session has no characters.")])
    yield '<div class="cards">\n'
    for card in cards + summaries:
        yield from ('<section class="card">\n', *html_page.pieces(card), "</section>\n")
    yield "</div>\n"
