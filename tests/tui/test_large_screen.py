"""A tall log that seldom moves, and colours that survive a 256-colour terminal."""

import pytest
from rich.color import Color, ColorSystem

from companion.tui.draw.log import GrowingLog
from companion.tui.themes import THEMES

pytestmark = pytest.mark.slow


def texts(log, gm):
    return ["".join(span.text for span in row) for row in log.rows(gm.session.entries, 78, 40)]


def test_a_tall_log_grows_downward_and_moves_half_a_page_at_a_time(gm):
    gm("new well Ann Bob chips=999")
    log, moves = GrowingLog(gm.session), 0
    before = texts(log, gm)
    for _ in range(80):
        now = texts(log, gm("123"))
        shown = list(filter(None, now))
        assert len(now) == 40 and shown[-1].split()[0] == str(gm.session.entries)
        moves += now[0] != before[0]
        assert len(shown) >= min(20, gm.session.entries)
        before = now
    assert moves == 3


def test_the_log_follows_undo_corrections_and_renames(gm):
    log = GrowingLog(gm.session)
    texts(log, gm("new well Ann Bob chips=999", *["123"] * 60))
    assert len(list(filter(None, texts(log, gm("undo 25"))))) >= 10
    assert any("4 5 6" in row for row in texts(log, gm("fix 30 456")))
    assert not any("Ann throws" in row for row in texts(log, gm("rename Ann Zoe")))


def test_the_dark_theme_stays_grey_in_256_colours():
    theme = THEMES["dark"].widgets
    for colour in (theme.background, theme.surface, theme.foreground):
        assert Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).number >= 232
