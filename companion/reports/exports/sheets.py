"""A page to print: a card for each character, and each game in short."""

from collections.abc import Iterator

from companion.engine.display.direction import isolate_remark
from companion.engine.display.document import Block, Heading, Paragraph
from companion.reports.exports import html_page
from companion.session.open_session import OpenSession


def pieces(session: OpenSession, _zone: object = None) -> Iterator[str]:
    """Characters are as the next match would have them, under the last match's house rules."""
    return html_page.document(f"{session.title}: sheets", _body(session), kind="sheets")


def _body(session: OpenSession) -> Iterator[str]:
    now = session.table.snapshot()
    set_ups = session.matches.set_ups()
    played = {info.spec: info.setup for info in set_ups}
    cards: list[list[Block]] = []
    for family in now.catalog.families():
        if family.characters:
            infos = [info for info in set_ups if type(info.spec) is type(family)]
            options = infos[-1].setup.options if infos else family.options_for((), {})
            rules = infos[-1].spec.house_rules(infos[-1].setup) if infos else []
            cards += family.characters.cards(now, options, rules)
    games = list(played)
    if cards and not any(spec.characters for spec in games):
        games += [spec for spec in now.catalog.families() if spec.characters]
    summaries: list[list[Block]] = [
        [Heading(f"{spec.title}: how to play"), *spec.how_to_play(played.get(spec))]
        for spec in games
    ]
    yield from html_page.pieces([Heading(isolate_remark(session.title), 1)])
    if not cards:
        yield from html_page.pieces([Paragraph("This session has no characters.")])
    yield '<div class="cards">\n'
    for name, *rest in cards + summaries:
        yield '<section class="card"><div class="whole">\n'
        yield from ("<header>", *html_page.pieces([name]), "</header>\n")
        yield from ("<div>\n", *html_page.pieces(rest), "</div>\n</div></section>\n")
    yield "</div>\n"
