"""Results from paper, the tab, and the standings that they all go into."""

import json
from itertools import combinations, product
from pathlib import Path
from shutil import copy

import pytest
from openpyxl import load_workbook

from companion.engine.display.debts import debts
from companion.reports.exports import markdown
from companion.reports.exports.files import FORMATS
from tests.cli.in_process import companion
from tests.gm import DUMMY, GM


def standings(*options):
    return json.loads(companion("standings", "--json", *options).stdout)


def figures(record, *keys):
    return {name: [player[key] for key in keys] for name, player in record["players"].items()}


@pytest.fixture
def three_nights():
    first = GM("one")("date 2026-09-04").duel(DUMMY, DUMMY, options="hp=10")("10 1")
    first("result well: Ann +7 Bob -3 Cat -4", "paid Bob Ann 1")
    second = GM("two")("date 2026-09-11", "new tally Ann Bob Cat name=Farkle goal=500")
    second("100 600 0", "result farkle: Bob and Cat beat Ann", "paid Cat Ann 4")
    third = GM("three")("date 2026-09-18", "new well Bob Cat chips=2 games=1", "114")
    third("result Liar's Dice: Cat beat Bob", "result Wishing Well: Ann -5, Cat +5")


def test_three_nights_give_the_standings_and_debts_worked_out_by_hand(three_nights):
    record = standings()
    assert figures(record, "matches", "wins", "net", "balance", "streak") == {
        "Ann": [5, 2, 2, -3, -3],
        "Bob": [6, 3, -2, -1, -1],
        "Cat": [6, 3, 0, 4, 2],
    }
    assert record["debts"] == [
        {"from": "Ann", "to": "Cat", "chips": 3},
        {"from": "Bob", "to": "Cat", "chips": 1},
    ]
    assert record["players"]["Bob"]["beat"] == {"Ann": 2, "Cat": 2}
    page = " ".join(companion("standings").stdout.split())
    assert "Ann owes Cat 3 chips" in page
    assert "Bob 2 of 2" in page
    assert "Head to head" not in page


def test_a_season_forgives_nothing_and_a_game_has_no_tab(three_nights):
    assert standings("--since", "2026-09-18")["debts"] == standings()["debts"]
    assert standings("--until", "2026-09-11")["debts"] == [{"from": "Bob", "to": "Ann", "chips": 2}]
    assert figures(standings("--game", "FARKLE"), "wins") == {"Bob": [2], "Cat": [1], "Ann": [0]}
    well = standings("--game", "well")
    assert (well["matches"], well["debts"], well["players"]["Ann"]["balance"]) == (3, [], 2)


def test_a_rename_and_a_copy_change_no_count(three_nights, home):
    before = figures(standings(), "wins", "balance")
    copy(home / "two.db", home / "stale.db")
    GM("stale")("note parted"), GM("two")("note parted too")
    companion("rename-player", "Cat", "Kit")
    assert figures(standings(), "wins", "balance")["Kit"] == before["Cat"]
    GM("two")("drop 5")
    assert standings()["players"]["Kit"]["balance"] == 0


def test_a_result_disturbs_no_match_and_is_in_every_export(gm):
    before = gm("new well Ann Bob", "111").state
    gm('result <b>=*Go*: "Beat" beat Ann+Bob', "paid Ann Zed 1,300")
    assert gm.state == before | {"entries": 4}
    assert r"\<b\>=\*Go\*: **Beat beats Ann+Bob.**" in gm.markdown
    assert "Ann paid Zed 1,300 chips" in FORMATS["recap"].render(gm.session)
    assert "<b>=" not in FORMATS["html"].render(gm.session)
    assert ",,<b>=*Go*,,Beat,,,won," in FORMATS["csv"].render(gm.session)
    assert GM("again")(*gm.script).script == gm.script
    gm.refuses("rename Beat Ann", "in one result")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("result Farkle Joe beat Sam", "a colon"),
        ("result : Joe beat Sam", "name is missing"),
        (f"result {'x' * 41}: Joe beat Sam", "at most 40"),
        ("result Go: Joe Sam", "who beat whom"),
        ("result Go: Joe beat joe", "named twice"),
        ("result Go: Joe beat Mary Ann, Bob", "one name or several"),
        ("result well: Ann +7 Bob -3", "4 too high"),
        ("result well: Ann 7 Bob -7", "take a sign"),
        ("result well: Ann Bob +7 Cat -7", "not one name"),
        ("result well: Ann +7 Bob -7 Cat", "missing after Cat"),
        ("paid Joe Joe 3", "two people"),
        ("paid Joe Sam 0", "1 to 999,999"),
        ("paid Joe Sam 1.5", "not an amount"),
    ],
)
def test_refusals(gm, line, cause):
    gm.refuses(line, cause)


def test_a_win_with_nothing_rolled_offers_its_result(gm):
    gm.seat(DUMMY, DUMMY)
    assert "counts for nothing" in gm("new duel Ann Bob", "concede Bob").said
    gm(gm.plan.suggestion)
    assert figures(standings("--game", "duel"), "wins") == {"Ann": [1], "Bob": [0]}


def test_undo_turn_leaves_results_payments_and_characters(gm):
    gm.duel(DUMMY)(
        "9", f"character Fay {DUMMY}", "paid Ann Bob 2", "note a", "result Go: Ann beat Bob"
    )
    whole = gm.script
    kept = [line for line in whole if line not in ("9", "note a")]
    assert gm("undo turn").restart().script == kept
    assert sorted(gm("redo 2").restart().script) == sorted(whole)
    assert gm("undo 3").script == kept[:-1]


def test_the_log_settles_in_the_fewest_payments(gm):
    gm("new well Ann Bob Cat Dan Eve Fay chips=2 games=3", "646", "426", "156", "654", "212")
    assert gm.markdown.count(" owes ") == 3


def test_debts_settle_everyone_in_the_fewest_payments():
    for some in product((-3, -1, 2, 3), repeat=4):
        balances = dict(zip("abcde", (*some, -sum(some)), strict=True))
        owing = [amount for amount in balances.values() if amount]
        has_pair = any(a == -b for a, b in combinations(owing, 2)) and len(owing) > 3
        payments = debts(balances)
        for payer, payee, chips in payments:
            balances[payer] += chips
            balances[payee] -= chips
        assert (set(balances.values()), len(payments)) == ({0}, len(owing) - 1 - has_pair)


def test_the_tab_is_in_the_files_only_of_a_group_that_has_one(gm):
    gm("result Go: Ann beat Bob")
    assert "tab" not in companion("standings").stdout
    gm("result Go: Ann +2 Bob -2")
    companion("standings", "-o", "s.xlsx"), companion("standings", "-o", "s.md")
    assert list(load_workbook("s.xlsx")["The tab"].values)[1] == ("Bob", "Ann", 2)
    assert "Bob owes Ann 2 chips" in Path("s.md").read_text("utf-8")


def test_the_charts_colours_differ_with_deuteranopia():
    def seen(colour):
        """By Viénot, Brettel and Mollon's projection (1999), in sRGB steps."""
        red, green, blue = ((value / 255) ** 2.2 for value in bytes.fromhex(colour[1:]))
        mixed = (0.29275 * red + 0.70725 * green, max(0, 0.02234 * (green - red) + blue))
        return [255 * value ** (1 / 2.2) for value in mixed]

    for one, other in combinations(map(seen, markdown._COLOURS.values()), 2):
        assert max(abs(a - b) for a, b in zip(one, other, strict=True)) > 50
