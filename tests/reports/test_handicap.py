from pathlib import Path

import pytest

from companion.reports.odds.forecast import Forecast

EXAMPLE = Path(__file__).parents[2] / "docs" / "homebrew.txt"


def forecast(gm, plays=300):
    estimate = Forecast(gm.session.table.simulation(), plays)
    while not estimate.done:
        estimate.run(60)
    return estimate


@pytest.mark.long
def test_the_suggested_handicap_evens_out_the_match(gm):
    builds = {"Ann": "elf ranger spells=flameburst", "Bob": "elf battle-mage"}
    estimate = forecast(gm.duel(f"{builds['Ann']} atk=5", f"{builds['Bob']} atk=0"))
    assert "To even it out, give" in estimate.warnings(gm.session.table.name_of)[-1]
    for name, words in estimate.as_json(gm.session.table.name_of)["handicap"].items():
        gm(f"character {name} {builds[name]} {words}")
    assert 0.35 < forecast(gm("rematch"), 1000).chance("ann") < 0.65


def test_it_says_when_no_handicap_will_do(gm):
    gm("define spell doom when=attack damage=999", "define race snail atk=-9")
    estimate = forecast(gm.duel("elf thief atk=3 spells=doom", "snail thief atk=3"))
    assert estimate.warnings(str)[-1].startswith("No points= handicap")


def test_the_example_makes_the_lich_lord_a_fair_pick(gm):
    gm.session.enter_all(EXAMPLE.read_text("utf-8").splitlines())
    estimate = forecast(gm.duel("elf lich-lord atk=3", "elf duellist atk=3 spells=thunderclap"))
    assert 0.35 < estimate.chance("ann") < 0.65
    assert estimate.as_json(str)["handicap"] is None
