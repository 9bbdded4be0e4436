import csv
import io
from html.parser import HTMLParser
from itertools import permutations
from pathlib import Path

import pytest

from companion import CompanionError
from companion.engine.parsing.quoting import quoted
from companion.reports.exports import files
from tests import samples
from tests.cli.in_process import companion
from tests.gm import DUMMY, GM
from tests.reports.test_markdown import AWKWARD, night_with

NAMES = [*AWKWARD, "@everyone", "<@123>", "<!here>", "-x", "</title>", "<script>", "Zoë", "a,b"]
FORMULAS = ["=cmd|' /C calc'!A0", "+1+1", "-1+1", "@SUM(A1)", "\t=1+1", "＝1+1", "a;=1+1"]


class Page(HTMLParser):
    """The elements of an HTML page, and the text that it shows."""

    def __init__(self, markup):
        super().__init__()
        self.tags, self.closed, self.attributes, self.text = [], [], set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_endtag(self, tag):
        self.closed.append(tag)

    def handle_data(self, data):
        self.text += data


def exported(gm, format):
    return files.FORMATS[format].render(gm.session)


def rows(gm):
    return list(csv.DictReader(io.StringIO(exported(gm, "csv").removeprefix("\ufeff"))))


def units(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.mark.parametrize("name", NAMES)
def test_users_text_stays_text_in_every_format(gm, name):
    plain = GM("plain")
    for table, player in ((gm, name), (plain, "Ann")):
        night_with(table, player)
        table(f"title {player}")
    for format, told in (("html", f"{name} hits Bob for"), ("sheets", f"{name} · Dwarf Warrior")):
        page = Page(exported(gm, format))
        assert page.tags == Page(exported(plain, format)).tags
        assert told in page.text
    recap = exported(gm, "recap")
    assert f"• {name}: won" in recap.replace("\u200b", "")
    assert not any(live in recap for live in ("@e", "@1", "<!", "]("))
    cell = f"'{name}" if name[0] in "@-" else name
    assert (rows(gm)[0]["Player"], rows(gm)[0]["Night"]) == (cell, cell)
    again = GM("again")(*exported(gm, "setup").splitlines())
    assert list(again.session.table.players().values()) == [name, "Bob"]


@pytest.mark.parametrize("title", FORMULAS)
def test_no_title_becomes_a_formula(gm, title):
    gm(f"title {title}", "new well Ann Bob chips=2 games=1", "114")
    for delimiter in ",;":
        cells = [
            c
            for row in csv.reader(io.StringIO(exported(gm, "csv")), delimiter=delimiter)
            for c in row
        ]
        assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] in ([], ["-1"])
    assert [row["Net chips"] for row in rows(gm)] == ["1", "-1"]


def test_the_spreadsheet_has_a_row_for_each_player_in_each_match(gm):
    gm.teams(DUMMY, DUMMY, DUMMY, "elf ranger atk=3")("concede Cat+Dan", "new well Ann Zoë", "442")
    assert files.write(gm.session, to="night.csv").read_bytes().startswith(b"\xef\xbb\xbfNight,")
    columns = ("Match", "Player", "Team", "Character", "Result", "Damage dealt")
    assert [tuple(row[column] for column in columns) for row in rows(gm)] == [
        ("1", "Ann", "Ann+Bob", "Dwarf Warrior", "won", "0"),
        ("1", "Bob", "Ann+Bob", "Dwarf Warrior", "won", "0"),
        ("1", "Cat", "Cat+Dan", "Dwarf Warrior", "lost", "0"),
        ("1", "Dan", "Cat+Dan", "Elf Ranger", "lost", "0"),
        ("2", "Ann", "", "", "unfinished", ""),
        ("2", "Zoë", "", "", "unfinished", ""),
    ]


@pytest.mark.parametrize("letter", ["x", "🎲", "@"])
def test_a_recap_fits_a_chat_however_long_the_night(gm, letter):
    players = [quoted(first + letter * 39) for first in "ABCDEFGHIJ"]
    gm(f"title /{letter * 900}", f"new well {' '.join(players)} die=10 chips=1 games=1 tie=split")
    for _ in range(60):
        gm("1 2 3", "rematch")
    recap = exported(gm, "recap")
    assert 1200 < units(recap) <= 2000
    assert recap.startswith("★ /")
    for section in (
        "Results\n• Match 1,",
        "Standings\n• A",
        "Settling up\n• ",
        "Highlights\n• Big",
    ):
        assert section in recap


def test_the_page_fetches_nothing_and_folds_each_match(gm):
    night_with(gm, "Ann")
    markup = exported(gm, "html")
    page = Page(markup)
    assert not {"src", "href"} & page.attributes
    assert not any(word in markup for word in ("url(", "@import", "<script"))
    assert page.tags.count("details") == page.closed.count("details") == 2
    assert markup.rindex("</details>") < markup.index("<h2>The dice")
    assert 'stroke-dasharray="none"' in markup and 'stroke-dasharray="7 3"' in markup


def test_a_card_has_the_stats_abilities_dice_and_the_last_duels_house_rules(gm):
    gm.duel("elf ranger atk=3 spells=flameburst", options="bonus=pooled hp=60")
    text = Page(exported(gm("usual Ann volley", "new well Ann Bob"), "sheets")).text
    for told in (
        "Ann · Elf Ranger",
        "433 + 260",
        "Flameburst (spell): d4",
        "Routine: Volley of Arrows.",
        "Dice: d4, d6, d8, d10 and d20.",
        "House rules: defence reduces spell and skill damage too.",
        "added before the defence comes off",
        "Wishing Well: how to play",
    ):
        assert told in text


def test_the_setup_replays_under_present_names_whatever_was_redefined(gm):
    gm("define class knight skills=volley", "define skill parry when=defend die=6 guard=roll")
    gm("define class knight skills=parry", "character Ann elf knight atk=3 spells=flameburst")
    gm("usual Ann flameburst parry", "character Ann elf knight atk=4 points=7")
    gm('rename Ann "Mary Ann"', f"character Ann {DUMMY}", "new well Ann Bob")
    script = exported(gm, "setup").splitlines()
    assert script[1:-1] == [
        "define skill parry when=defend die=6 guard=roll",
        "define class knight skills=parry",
        'character "Mary Ann" elf knight atk=4 points=7',
        f"character Ann {DUMMY}",
        'usual "Mary Ann" parry',
    ]
    assert GM("next")(*script).session.table.carried_over() == gm.session.table.carried_over()


def test_no_format_replaces_another(gm):
    night_with(gm, "Ann")
    paths = {format: files.write(gm.session, format) for format in files.FORMATS}
    assert len(set(paths.values())) == len(paths)
    for format, other in permutations(paths, 2):
        with pytest.raises(CompanionError, match="not overwritten"):
            files.write(gm.session, format, paths[other])


def test_a_spreadsheet_that_has_another_nights_rows_is_kept(gm):
    path = files.write(gm("new well Ann Bob", "442").session, "csv")
    header, *ours = path.read_bytes().splitlines(keepends=True)
    theirs = (
        exported(GM("other")("new well Cat Dan", "442"), "csv").encode().splitlines(keepends=True)
    )
    path.write_bytes(b"".join([header, *theirs[1:], *ours]))
    with pytest.raises(CompanionError, match="not overwritten"):
        files.write(gm.session, "csv")


@pytest.mark.parametrize("format", files.FORMATS)
def test_an_empty_session_exports_and_is_replaced_once_there_is_play(gm, format):
    path = files.write(gm.session, format)
    empty = path.read_bytes()
    assert files.write(gm.duel(DUMMY).session, format).read_bytes() != empty


@pytest.mark.slow
def test_the_words_in_plain_text_play():
    lines = "new well Ann Bob\n442\nrecap\nsave sheets\n"
    lines += "save csv out/\nexport a.html\nexport html\nsave\n"
    done = companion("enter", "night", stdin=lines)
    assert "• Match 1, Wishing Well: Still in play." in done.stdout
    assert Path("exports/night-sheets.html").is_file() and Path("out/night.csv").is_file()
    assert Path("a.html").read_text("utf-8").startswith("<!doctype html>")
    assert Path("exports/night.html").is_file() and not Path("html").exists()
    assert "Every entry is already saved" in done.stderr


def test_the_other_samples_are_current(tmp_path):
    for path, text in samples.showpieces(tmp_path).items():
        assert path.read_text("utf-8") == text, "run: python -m tests.samples"
