import pytest
from markdown_it import MarkdownIt

from companion.engine.parsing.quoting import quoted
from companion.text import printable
from tests import samples
from tests.gm import DUMMY

AWKWARD = [
    "O’Brien", "a|b|c", "x[/]", "<b>", "*", "李雷🎲", "_a_", "`a`", "[a](b)", "![a](b)",
    "1. a", "- a", "# a", "> a", "~~a~~", "&amp;", "a\\", "---", "```", "www.a.com",
    "http://a.b", "<!--", "'; DROP",
]  # fmt: skip


def parsed(markdown):
    """The kinds of everything that a CommonMark parser finds, and the text that it would show."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    tokens = [token for block in blocks for token in block.children or [block]]
    return [t.type for t in tokens if t.type != "text"], "\n".join(t.content for t in tokens)


def night_with(gm, name):
    typed = quoted(name)
    gm(f"character {typed} {DUMMY}", f"character Bob {DUMMY}", f"new duel {typed} Bob hp=20", "6 1")
    gm("10 1", f"note {name}", f"adjust {typed} hp -1 {name.replace('#', 'No.')}", "1 8 10 1")
    return gm(f"new well {typed} Bob chips=3", "111", "444", f"insert 4 note {name}").markdown


@pytest.mark.parametrize("name", AWKWARD)
def test_users_text_stays_text(gm, name):
    kinds, text = parsed(night_with(gm, name))
    gm(f"undo {len(gm.session.history.timeline.done)}")
    assert kinds == parsed(night_with(gm, "Ann"))[0]
    assert f"{name} hits Bob for" in text
    assert f"\n{name}\n" in text


def test_an_escape_character_in_a_note_is_shown_and_not_obeyed(gm):
    gm("note red\x1b[31m\x02 alert\u202e")
    assert "red␛[31m␂ alert" in parsed(gm.markdown)[1]
    assert all(printable(line) == line for line in gm.markdown.splitlines())


def test_the_log_tells_the_corrected_story_and_marks_rulings(gm):
    gm.duel("orc ranger atk=3 spells=sheerwind", options="bonus=pooled")
    story = gm("sheerwind 2 volley 14 7", "3", "adjust Bob hp +2 cocked die", "fix 6 4").markdown
    for told in (
        "| Ann | Orc Ranger | Atk 3, Def 2 | 5 | 2 | Sheerwind |",
        "House rules: defence reduces spell and skill damage too.",
        "**Turn 1.** Ann: Sheerwind 2 (fails), Volley of Arrows 14 (+7). ",
        "Ann hits Bob for **22** (7×5 + 7 = 42 against 4×5 = 20). *Bob 100 → 78*",
        "**GM ruling:** Bob's HP is set to 80 (cocked die).",
        "## Corrections",
        "Bob's d8 in turn 1 was 4, not 3.",
    ):
        assert told in story
    assert "3×5" not in story


def test_standings_and_debts_count_finished_games_across_matches(gm):
    gm("new well Ann Bob Cat chips=2 games=1", "113", "rematch games=2", "355", "135")
    assert "| Ann | 1 | 1 | +1 |\n| Cat | 1 | 0 | +1 |\n| Bob | 1 | 0 | −2 |" in gm.markdown
    assert "Bob owes Ann 1 chip. Bob owes Cat 1 chip." in gm.markdown


def test_an_empty_session(gm):
    assert "Nothing has been played yet." in gm.markdown


@pytest.mark.parametrize("script", samples.SCRIPTS, ids=lambda path: path.stem)
def test_the_samples_are_current(script, tmp_path):
    stale = "run: python -m tests.samples"
    assert script.with_suffix(".md").read_text("utf-8") == samples.log_of(script, tmp_path), stale
