"""Arriving and building a character, through the real server and plain-text play."""

import pytest

from tests.cli.in_process import companion
from tests.gm import DUMMY
from tests.web.serving import Phone, patched, serving

pytestmark = pytest.mark.slow

RANGER = {
    "race": ["elf"],
    "class": ["ranger"],
    "points": ["3"],
    "spells": ["dispel"],
    "routine": [],
}


def say(*lines):
    done = companion("enter", "night", stdin="\n".join(lines))
    return done.stdout + done.stderr


def admitted(server, *names):
    phones = [Phone(server) for _ in names]
    assert [phone.arrive(name) for phone, name in zip(phones, names, strict=True)] == [200] * len(
        names
    )
    say("admit")
    for phone in phones:
        phone.sees(lambda play: play["lobby"]["own"])
    return phones


def test_a_name_waits_and_stores_nothing_until_the_gm_answers(gm):
    gm("new well Ann Bob")
    stored = gm.path.read_bytes()
    with serving("night", "--play") as server:
        cat, dan, other = Phone(server), Phone(server), Phone(server)
        assert (cat.arrive("  Old   Cat "), dan.arrive("<b>Dan"), cat.arrive("Old Cat")) == (
            200,
        ) * 3
        assert cat.look()["lobby"]["waiting"] == "Old Cat"
        for name, cause in (("old cat", "already waiting"), ("42", "number"), ("undo", "undo")):
            assert other.arrive(name) == 409 and cause in other.error
        assert other.arrive("ann") == 200 and other.result == {"id": "ann", "name": "Ann"}
        told = say("seats", "admit zed", "admit old", "turn-away", "admit")
        assert "Old Cat: waiting" in told and "only <b>Dan and Old Cat" in told
        assert 'Old Cat is in. To play in this match: join "Old Cat"' in told
        assert "<b>Dan was turned away" in told and "Nobody is waiting" in told
        assert dan.sees(lambda play: "did not let" in play["lobby"]["standing"])["mine"] == []
        assert gm.path.read_bytes() == stored
        gm('new well "Old Cat" Ann')
        cat.sees(lambda play: play["asks"])
        assert cat.post("answer", cat.answer(1, 1, 1)) == 200
        assert other.arrive("Old Cat") == 409 and "taken by another phone" in other.error


@pytest.mark.long
def test_at_most_32_wait(gm):
    with serving("night", "--play", program=patched(writes={"OVERALL_BURST": 999})) as server:
        assert [Phone(server).arrive(f"Guest {n}") for n in range(33)] == [200] * 32 + [409]


def test_a_character_from_a_phone_is_an_ordinary_entry_for_later_matches(gm):
    gm("define class knight skills=warrior-strike").duel(DUMMY)
    with serving("night", "--play") as server:
        ann = Phone(server).sit("ann")
        assert ann.post("form", {"player": "ann"}) == 200
        fields = {field["key"]: field for field in ann.result["fields"]}
        roles = {choice["id"]: choice for choice in fields["class"]["choices"]}
        assert (
            "handicap" not in fields and roles["knight"]["help"] and roles["lich-lord"]["warning"]
        )
        assert ann.post("form", {"player": "bob"}) == 409
        for wrong in ({"points": ["9"]}, {"handicap": ["9"]}, {"routine": ["ward"]}):
            assert ann.build(values=RANGER | wrong) == 409
        assert ann.build(values=RANGER | {"routine": ["volley"]}) == 200
    assert gm.restart().script[-2:] == [
        "character Ann elf ranger atk=3 spells=dispel",
        "usual Ann volley",
    ]
    assert gm.session.steps.is_from_phone(gm.session.entries - 1)
    assert "volley" not in gm.offers and "volley" in gm("rematch", "6 1").offers


def test_surprise_me_and_last_time(gm):
    companion(
        "enter", "earlier", stdin="define race gnome def=+2\ncharacter Ann gnome ranger atk=1"
    )
    with serving("night", "--play") as server:
        ann, bob = admitted(server, "Ann", "Bob")
        ann.sees(lambda play: play["lobby"]["own"][0]["last"] == "Gnome Ranger")
        assert (ann.build(source="last"), bob.build(source="last")) == (200, 409)
        assert bob.build(source="surprise") == 200
    assert gm.restart()("new duel Ann Bob").script[1] == "character Ann gnome ranger atk=1"


def test_a_druid_is_played_from_a_phone(gm):
    gm("define skill mend when=attack die=2d6 gain=roll stun=yes poison=2 turns=2")
    gm("define class druid skills=mend").duel("dwarf druid atk=2")
    with serving("night", "--play") as server:
        ann = Phone(server).sit("ann")
        ask = ann.look()["asks"][0]
        body = {"id": "0123456789abcdef", "token": ask["token"], "offer": "mend"}
        assert ann.post("answer", body) == 200
        assert [ann.post("answer", ann.answer(*faces)) for faces in ((5, 6), (1,))] == [200, 200]
    assert gm.restart()("8").hp == [111, 98] and gm.asked == "Ann attack"
