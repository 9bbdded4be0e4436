"""The log and the sheets as Chromium prints them, and on a narrow phone."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from companion.reports.exports.files import FORMATS
from tests.gm import DUMMY
from tests.web.browsing import CHROMIUM

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]
PAPERS = ("A4", "Letter")


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_page(viewport={"width": 360, "height": 640})
        browser.close()


def printed(page, paper):
    return PdfReader(BytesIO(page.pdf(format=paper))).pages


def size_of(word, sheets):
    """In points, as it lies on the paper."""
    sizes = []

    def visit(text, scale, _matrix, _font, size):
        sizes.extend([size * scale[0]] * (word in text))

    for sheet in sheets:
        sheet.extract_text(visitor_text=visit)
    return min(sizes)


def test_a_well_of_eight_long_names_prints_whole_at_full_size(gm, page):
    names = [letter + "w" * 14 for letter in "ABCDEFGH"]
    gm(f"new well {' '.join(names)} die=8", *["123", "456", "781"] * 3)
    page.set_content(FORMATS["html"].render(gm.session))
    assert not page.get_by_text("Who pays").is_visible()
    # Firefox prints nothing that is inside a shut <details>.
    assert page.locator("details > :not(summary)").count() == 0
    for paper in PAPERS:
        sheets = printed(page, paper)
        text = " ".join(" ".join(sheet.extract_text() for sheet in sheets).split())
        assert "Pot" in text and re.search(r"7 8 1 Gw+ 1 \(7\), Hw+ 1 \(7\), Aw+ 1 \(4\) 27", text)
        assert size_of("No house rules", sheets) > 9.5
    page.get_by_text("Throw by throw").click()
    assert page.get_by_text("Who pays").is_visible()


def test_a_name_of_forty_letters_leaves_the_pot_on_the_paper(gm, page):
    gm(f"new well {'W' * 40} Bob", "114")
    page.set_content(FORMATS["html"].render(gm.session))
    page.set_viewport_size({"width": 690, "height": 900})
    page.emulate_media(media="print")
    pot = page.get_by_role("columnheader", name="Pot").bounding_box()
    assert pot["x"] + pot["width"] <= 690


@pytest.mark.long
def test_the_sheets_have_every_game_played_and_a_tall_card_keeps_its_name(gm, page):
    spell = "when=attack die=6 needs=3 bonus=roll poison=2 turns=2"
    gm.session.enter_all(f"define spell zap{number} {spell}" for number in range(40))
    gm("new well Ann Bob", "111", "new poisoned Ann Bob", "111")
    gm.teams("elf wizard atk=3", DUMMY, DUMMY, DUMMY)("new duel Ann Bob")
    page.set_content(FORMATS["sheets"].render(gm.session))
    for paper in PAPERS:
        texts = [" ".join(sheet.extract_text().split()) for sheet in printed(page, paper)]
        for game in ("Wishing Well", "Poisoned Well", "Paper in teams", "Paper"):
            assert f"{game}: how to play" in " ".join(texts)
        with_spells = [text for text in texts if "Zap" in text]
        assert len(with_spells) > 1 and all("Ann · Elf Wizard" in text for text in with_spells)


@pytest.mark.long
def test_a_long_name_leaves_the_standings_in_view_on_a_phone(gm, page):
    name = "W" * 40
    gm(f"new well {name} Bob chips=3 games=1", "111")
    gm(f"character {name} {DUMMY}", f"character Bob {DUMMY}", f"new duel {name} Bob", "6 1 9 1")
    page.set_content(FORMATS["html"].render(gm.session))
    last = page.get_by_text("Damage taken").bounding_box()
    assert last["x"] + last["width"] <= 360
