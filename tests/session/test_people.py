"""Two names that are one person, and the day that a night was played."""

import json
from datetime import date

import pytest

from companion.session.group.nights import latest_first
from companion.session.group.people import People
from tests.cli.in_process import companion
from tests.gm import DUMMY, GM


def test_two_names_become_one_person_in_every_report(gm):
    gm("new well Katy Bob chips=3 games=1", "114", "123")
    gm("new well Katie Bob chips=3 games=1", "114", "123")
    gm("rename Katie katy")
    assert "Katie and Katy are one person" in gm.said
    assert list(gm.session.table.players().values()) == ["Bob", "Katy"]
    assert "| Katy | 2 | 2 |" in gm.restart().markdown
    record = json.loads(companion("standings", "--json").stdout)["players"]
    assert (list(record), record["Katy"]["beat"]) == (["Katy", "Bob"], {"Bob": 2})
    assert GM("again")(*gm.script).state == gm.state
    assert gm("rename Katy Kate").markdown.count("| Kate | 2 | 2 |") == 1
    assert "| Katie | 1 | 1 |" in gm("undo 2").markdown


@pytest.mark.parametrize("line", ["rename Katie Katy", "rename Katy Katie"])
def test_a_running_match_goes_on_and_the_later_character_stands(gm, line):
    gm(f"character Katie {DUMMY}", f"character Bob {DUMMY}", "new duel Katie Bob", "6 1")
    name = gm("character Katy troll atk=5", line).state["prompt"]["player"]
    assert name == line.split()[-1]
    assert gm(f"{name}: 10", "1", f"fix {name} d10 5").hp == [100, 95]
    assert gm("rematch", "6 1", "10 1").restart().hp == [100, 25]


@pytest.mark.parametrize(
    "lines",
    [
        ["new well Katy Katie"],
        ["new well Katy Bob Cat", "leave Katy", "join Katie"],
        ["new well Kat Katie", "new well Katy Bob", "rename Kat Katy"],
    ],
)
def test_two_who_sat_in_one_match_stay_two(gm, lines):
    gm(*lines, "new well Bob Cat").refuses("rename Katie Katy", "both sat in match 1")


def test_a_correction_cannot_turn_a_rename_into_a_merge(gm):
    gm("new well Ann Bob", "rename Bob Rob", f"insert 1 character Rob {DUMMY}")
    assert list(gm.session.table.players().values()) == ["Rob", "Ann", "Bob"]


def test_a_night_goes_by_its_date_and_not_by_when_it_was_typed(gm):
    gm("new well Ann Bob", "442")
    late = GM("late")("date 25 Sep 2020", "new well Ann Bob", "442")

    def order():
        return [path.stem for path in latest_first()]

    assert order() == ["night", "late"] and "25 September 2020" in late.markdown
    assert "2020-09-25" in companion("list").stdout
    late("fix 1 date today")
    assert order() == ["late", "night"]
    late("undo")
    assert order() == ["night", "late"]
    for typed, cause in (
        ("September", "not one night"),
        ("1/9/2026", "two dates"),
        ("soon", "not a"),
        ("2962-09-25", "has not come yet"),
    ):
        late.refuses(f"date {typed}", cause)


def test_a_note_or_an_import_does_not_make_a_night_the_latest(monkeypatch):
    with monkeypatch.context() as then:
        then.setattr("events.envelope.now", lambda: "2020-01-02T02:00:00")
        old = GM("old")("new well Ann Bob", "442")
    GM("new")("new well Ann Bob")
    old("note that was fun")
    assert companion("import", "copy", old.path).returncode == 0
    played = latest_first()
    assert next(iter(played)).stem == "new" and played[old.path].day == date(2020, 1, 1)


def test_a_match_with_no_roll_is_in_no_report(gm):
    gm.seat(DUMMY, DUMMY)
    gm("new duel Ann Bob", "note wrong game", "end", "new well Ann Cat chips=3 games=1", "111")
    for format in ("md", "recap", "csv"):
        text = companion("export", "night", "--format", format, "-o", "-").stdout
        assert "Wishing Well" in text and "Dice, Pen" not in text and "Bob" not in text
    assert "wrong game" in gm.markdown


@pytest.mark.parametrize(
    ("new", "known"),
    [
        ("Bobby", "Bob"),
        ("Katie", "Katy"),
        ("Jonh", "John"),
        ("bob", None),
        ("Ann", None),
        ("Player 2", None),
    ],
)
def test_a_name_that_is_close_to_a_regulars(gm, new, known):
    people = People(gm('new well Bob Katy John Dan "Player 1"').session)
    assert (people.lookalike(new, [new]), people.lookalike(new, [new])) == (known, None)
