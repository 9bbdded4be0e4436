import pytest

from companion.reports.odds.forecast import Forecast

TYPICAL = "elf ranger atk=3 spells=flameburst,dispel"


def forecast(gm, plays=400, slice=60):
    estimate = Forecast(gm.session.table.simulation(), plays)
    while not estimate.done:
        estimate.run(slice)
    return estimate


def test_equal_builds_are_even_and_nothing_is_stored(gm):
    stored = gm.duel(TYPICAL, TYPICAL).path.read_bytes()
    estimate = forecast(gm)
    assert estimate.chance("ann") == pytest.approx(0.5, abs=estimate.margin / 100)
    assert (estimate.warnings(str), estimate.stalemate, gm.path.read_bytes()) == ([], 0, stored)


def test_it_is_seeded_however_the_work_is_sliced(gm):
    gm.teams(
        TYPICAL, "orc priest atk=3", "elf battle-mage atk=3", "elf mystic atk=2", options="hp=90"
    )
    assert forecast(gm, 40).as_json(str) == forecast(gm, 40, slice=0).as_json(str)


def test_a_lich_lord_is_lopsided(gm):
    estimate = forecast(
        gm.duel(
            "elf lich-lord atk=3 spells=flameburst,dispel", "elf warrior atk=3 spells=flameburst"
        )
    )
    assert estimate.chance("ann") > 0.85
    assert estimate.warnings(str)[0] == "Lopsided: nearly all matches go to ann."


def test_builds_that_cannot_hurt_each_other(gm):
    estimate = forecast(gm.duel("golem atk=0", "golem atk=0"), 20)
    assert estimate.stalemate == 1
    assert "hardly hurt each other" in estimate.warnings(str)[0]


def test_the_well_from_where_it_stands(gm):
    # Bob has 3 chips to Ann's 1: Ann takes it unless all three dice are his.
    estimate = forecast(gm("new well Ann Bob chips=3", "adjust Ann chips =1"), 2000)
    assert estimate.chance("ann") == pytest.approx(7 / 8, abs=estimate.margin / 100)
    assert estimate.chance("ann") + estimate.chance("bob") == pytest.approx(1)


def test_a_stalemate_is_warned_of_however_few_plays_fit(gm, monkeypatch):
    monkeypatch.setattr("companion.reports.odds.forecast.MOST_TURNS", 1)
    estimate = forecast(gm.duel("golem atk=0", "golem atk=0", options="hp=9999"))
    assert (estimate.plays, estimate.stalemate) == (1, 1)
    assert "hardly hurt each other" in estimate.warnings(str)[0]
    assert estimate.summary(str).endswith("over 11,999 turns")
