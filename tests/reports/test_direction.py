"""A right-to-left name or note moves nothing beside it, and a name keeps all its signs."""

import re

import pytest
from playwright.sync_api import sync_playwright

from companion.reports import pages
from companion.reports.board_page import prompt_text
from companion.reports.exports.files import FORMATS
from companion.reports.layout import text_of
from companion.reports.record.standings import Standings
from companion.tui.draw import log, stage
from companion.web.view import view_of
from tests.cli.in_process import companion
from tests.reports.test_markdown import parsed
from tests.web.browsing import CHROMIUM

DANA, OMAR, NOTE = "דנה", "عمر", "שלום 2 חברים!"
# The left edge of each of some words, found in turn in the first element that holds them all.
EDGES = """(words) => {
  for (const element of document.querySelectorAll("li, p, blockquote")) {
    let from = element.textContent.indexOf(words.join(""));
    if (from < 0) continue;
    const letters = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode())
      for (let i = 0; i < walker.currentNode.length; i++) letters.push([walker.currentNode, i]);
    return words.map((word) => {
      const range = new Range(), [node, offset] = letters[from];
      range.setStart(node, offset);
      range.setEnd(node, offset + 1);
      from += word.length;
      return range.getBoundingClientRect().left;
    });
  }
}"""


@pytest.fixture
def night(gm):
    gm(f"title {NOTE}", f"new well {DANA} {OMAR} chips=3", "114", "112", f"note {NOTE}")
    gm(f"character {DANA} troll atk=2", f"character {OMAR} troll atk=2")
    return gm(f"new duel {OMAR} {DANA} hp=60", "6 1", "10 1", f"adjust {DANA} hp =7 {NOTE}")


def loose(text):
    """The right-to-left letters that stand outside every isolate."""
    return re.findall("[\u0590-\u06ff]+", re.sub("\u2068[^\u2068\u2069\n]*\u2069", "", text))


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
@pytest.mark.long
def test_the_exported_page_as_it_is_drawn(night):
    after_hit = str(night.session.table.board(night.session.entries - 1).seats[1].amount)
    rightward = [
        [f"{DANA} ", "60 ", "→ ", after_hit],
        [f"{DANA} ", f"{after_hit} ", "→ ", "7"],
        [f"{DANA} ", "+1, ", f"{OMAR} ", "−1"],
        [f"{DANA} ", "1–", "3, ", f"{OMAR} ", "4–", "6"],
        [f"{OMAR} ", "owes ", f"{DANA} ", "1 ", "chip"],
        [f"{DANA}, ", OMAR],
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page()
        page.set_content(FORMATS["html"].render(night.session))
        page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)")
        page.evaluate("document.body.style.whiteSpace = 'nowrap'")
        drawn = [page.evaluate(EDGES, words) for words in rightward]
        note = page.evaluate(EDGES, ["שלום ", "2 ", "חברים", "!"])
        browser.close()
    assert drawn == [sorted(edges) for edges in drawn]
    assert note == sorted(note, reverse=True)


@pytest.mark.parametrize("format", ["md", "recap"])
def test_text_exports_isolate_names_and_notes(night, format):
    text = FORMATS[format].render(night.session)
    assert f"\u2068{DANA}\u2069" in text and f"\u2068{NOTE}\u2069" in text
    assert not loose(text)


def test_what_programs_read_has_no_marks(night):
    for format in ("csv", "script", "setup"):
        assert "\u2068" not in FORMATS[format].render(night.session)


@pytest.mark.parametrize("size", [(80, 12), (80, 24), (160, 50)])
@pytest.mark.parametrize("at", [5, 11])
def test_the_screen_isolates_them(night, size, at):
    session = night.session
    rows = stage.arrange(
        session,
        at,
        session.table.board(at),
        lambda *room: log.ending_at(session, at, *room),
        width=size[0],
        height=size[1],
    )
    text = "\n".join("".join(span.text for span in row) for row in rows)
    assert DANA in text and not loose(text)


def test_the_pages_and_the_plain_prompt_isolate_them(night):
    texts = [
        text_of(pages.ANSWERS[word](night.session, "details").blocks, 40)
        for word in ("sheets", "chart", "dice")
    ]
    texts.append(text_of(Standings.of(night.session).page(), 40))
    for text in (*texts, prompt_text(night.session.table.board())):
        assert DANA in text and not loose(text)


def test_a_name_that_begins_like_a_quotation(gm):
    gm('new well ">_<" Bob', "114")
    assert ">_< 2 (8)" in parsed(gm.markdown)[1]
    assert "<td>&gt;_&lt;</td>" in FORMATS["html"].render(gm.session)


def test_a_reason_is_isolated_whole(night):
    assert f"\u2068({NOTE})\u2069" in night.markdown


@pytest.mark.slow
def test_plain_text_play_isolates_them():
    said = companion("enter", "plain", stdin=f"new well {DANA} {OMAR}\n114\n").stdout
    assert DANA in said and not loose(said)


@pytest.mark.parametrize("name", ["د. أحمد", "יוסי - הגדול", "דנה 2 B"])
def test_a_name_is_isolated_whole_on_every_page(gm, name):
    gm(f'new well "{name}" Bob', "114")
    assert f"<bdi>{name}</bdi>" in FORMATS["html"].render(gm.session)
    assert f"\u2068{name}\u2069" in view_of(gm.session).log[-1].spans[0][0]
