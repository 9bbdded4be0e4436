"""The dummy has Atk 2 and Def 5."""

import pytest


@pytest.mark.parametrize(
    ("build", "atk", "defence"),
    [
        pytest.param("elf warrior atk=3", 4, 3, id="elf"),
        pytest.param("dwarf warrior atk=3", 3, 4, id="dwarf"),
        pytest.param("orc warrior atk=3", 5, 2, id="orc"),
        pytest.param("felid warrior atk=3", 2, 5, id="felid"),
        pytest.param("felid warrior atk=0", 0, 8, id="felid-stops-at-0"),
        pytest.param("fiend warrior atk=3", 6, 1, id="fiend"),
        pytest.param("fiend warrior atk=5", 8, 0, id="fiend-stops-at-0"),
        pytest.param("troll atk=3", 6, 2, id="troll"),
        pytest.param("golem def=2", 3, 5, id="golem"),
    ],
)
def test_elf_dwarf_orc_felid_fiend_troll_and_golem(gm, build, atk, defence):
    gm.duel(build)("10 1", "10 1")
    assert gm.hp == [100 - (20 - defence), 100 - max(0, 10 * atk - 5)]


def test_vampyre(gm):
    assert gm.duel("vampyre warrior atk=3").hp == [105, 100]
    assert gm("1 1").hp == [105, 100]
    assert gm("1 1").hp == [110, 100]


@pytest.mark.parametrize(("d12", "left"), [(9, 85), (10, 55)])
def test_draconian(gm, d12, left):
    assert gm.duel("draconian warrior atk=2")(f"{d12} 10 1").hp[1] == left


@pytest.mark.parametrize(("d12", "left"), [(9, 75), (10, 45)])
def test_lycan(gm, d12, left):
    assert gm.duel("lycan warrior atk=3")(f"{d12} 10 1").hp[1] == left
    assert gm("1 1", "1 10 1").hp[1] == left - 25


def test_spriggan(gm):
    assert gm.duel("spriggan ranger atk=3")("9 10 1").asked == "Bob attack"
    gm("1 1", "10 volley 2 10 1")
    assert (gm.asked, gm.offers) == ("Ann attack", {"shining-shot"})
    assert (gm("10 1").hp[1], gm.asked) == (100 - 25 - 26 - 25, "Bob attack")


@pytest.mark.parametrize(("d12", "left"), [(9, 54), (10, 70)])
def test_human(gm, d12, left):
    gm.duel("troll atk=2", "human warrior def=1")("10")
    assert gm.asked == "Bob race"
    assert gm(f"{d12} 4").hp[1] == left


@pytest.mark.parametrize(("race", "d12", "left"), [("ogre", 9, 62), ("orge", 10, 74)])
def test_ogre(gm, race, d12, left):
    assert gm.duel("troll atk=2", f"{race} warrior def=3")(f"10 {d12} 4").hp[1] == left


def test_a_defenders_d12_holds_for_the_whole_turn(gm):
    gm.duel("spriggan warrior atk=5", "human warrior def=0")("10", "10 10 2", "10")
    assert (gm.asked, gm("2").hp[1]) == ("Bob defend", 20)
