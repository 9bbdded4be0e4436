"""A phone says only what is true, in a real browser."""

import re
from contextlib import suppress
from random import Random

import pytest
from playwright.sync_api import expect

from companion import Refusal
from companion.reports import arrivals
from companion.session.devices.seats import Seats
from tests import random_play
from tests.gm import DUMMY
from tests.web.browsing import arrive, button, enter, sit, tap
from tests.web.serving import serving
from tests.web.test_browser_taps import status, touch

pytestmark = [pytest.mark.slow, pytest.mark.long]

WIZARD, RANGER = "elf wizard atk=3", "elf ranger atk=3"


def test_an_early_d8_rests_the_pad_and_then_counts(gm, device):
    gm.duel(DUMMY, WIZARD)
    with serving("night", "--play") as server:
        bob = enter(sit(device(server.url), "Bob"), 3)
        expect(bob.locator("#faces button")).to_have_count(0)
        expect(button(bob, "Dispel d4")).to_contain_text("bonuses")
        expect(bob.locator("#question")).to_have_text(re.compile("Ann is attacking Bob"))
        gm.restart()("1")
        status(bob).to_have_text("✓ Your 3 counted")
        enter(bob, 7)
    assert gm.restart().script[-1] == "7"


def test_two_own_faces_take_two_picks_and_a_bounce_is_seen(gm, device):
    gm("new poisoned Ann Bob Cat", "123")
    with serving("night", "--play") as server:
        ann = sit(device(server.url), "Ann")
        touch(ann, "left", 0, 0.4)
        expect(ann.locator("#question")).to_contain_text("Bob throws")
        gm.restart()("556", "333")
        touch(ann, 4, 0, 0.05)
        status(ann).to_contain_text("Tap not taken")
    assert gm.restart().script[2:4] == ["left", "left"]


def test_a_corrected_roll_leaves_no_old_line_and_undo_stops_at_the_turn(gm, device):
    gm.seat(DUMMY, DUMMY)
    gm("new duel Ann Bob", "1")
    with serving("night", "--play") as server:
        bob = enter(enter(sit(device(server.url), "Bob"), 6), 6)
        tap(bob, "Undo")
        status(bob).to_have_text("Taken back: Bob's 6")
        expect(button(bob, "Undo")).to_have_count(0)
        status(enter(bob, 6)).to_have_text("✓ Bob's 6 entered")
        gm.restart()("fix Bob d10 9", "1")
        status(bob).not_to_contain_text("6")


def test_an_ability_is_put_into_the_turn_that_the_d10_ended_across_a_reload(gm, device):
    gm.duel("orc warrior atk=3")("Bob: d8 1")
    with serving("night", "--play") as server:
        ann = tap(enter(sit(device(server.url), "Ann"), 5), "Forgot an ability?")
        expect(button(ann, "Warrior Strike")).to_contain_text("damage")
        tap(ann, "Warrior Strike", 10, 6, 6).reload()
        expect(ann.locator(".slot")).to_have_text(["6", "6", "", ""])
        status(enter(ann, 6, 6)).to_contain_text("Warrior Strike (10 6 6 6 6) goes into")
    assert gm.restart().hp == [100, 70]


@pytest.mark.parametrize("size", [(667, 375), (375, 553)])
def test_a_small_screen_has_every_face_both_scores_and_the_last_blow(gm, device, size):
    gm.duel(WIZARD, WIZARD)("1 8", "5")
    with serving("night", "--play") as server:
        ann = sit(device(server.url, size), "Ann")
        for faces in (8, 10):
            ann.evaluate("scrollTo(0, 0)")
            expect(ann.locator("#faces button")).to_have_count(faces)
            for shown in ann.locator("#faces button, #question, #scores, #moment").all():
                expect(shown).to_be_in_viewport(ratio=0.99)
            top, pad = (ann.locator(part).bounding_box() for part in ("#pinned", "#pad"))
            assert top["y"] + top["height"] <= pad["y"] + 1 or top["x"] + top["width"] <= pad["x"]
            gm("8")


def test_a_tie_and_a_stun_are_explained_aloud_and_focus_stays_in_the_pad(gm, device):
    gm("define spell daze when=attack stun=yes")
    gm.seat("orc warrior atk=3 spells=daze", DUMMY)
    gm("new duel Ann Bob", "Bob: 3")
    with serving("night", "--play") as server:
        ann = enter(sit(device(server.url), "Ann"), 3)
        expect(ann.locator("#question")).to_contain_text("A tie: roll again")
        gm.restart()("Bob: 1")
        enter(enter(enter(ann, 6), "Daze"), 5)
        assert ann.evaluate("document.getElementById('pad').contains(document.activeElement)")
        gm.restart()("1")
        told = ann.locator("#moment[aria-live]")
        expect(told).to_contain_text(re.compile("Ann hits Bob.*Bob is stunned", re.DOTALL))


def test_no_message_of_the_lobby_outlives_its_cause(gm, device):
    gm("title Friday", "new well Ann Bob", "note a private joke")
    with serving("night", "--play") as server:
        phone, ann = device(server.url, (375, 553)), sit(device(server.url), "Ann")
        lobby = expect(phone.locator("#lobby"))
        lobby.to_contain_text(re.compile("Welcome to .?Friday.*Wishing Well.*Here already: Ann"))
        expect(phone.get_by_label("Your name", exact=True)).to_be_in_viewport(ratio=1)
        arrive(phone, "ann"), lobby.to_contain_text("taken by another phone")
        tap(ann, "Leave Ann's seat"), lobby.not_to_contain_text("taken by another phone")
        arrive(phone, "Ann"), lobby.to_contain_text("Is that you?")
        sit(ann, "Ann"), lobby.not_to_contain_text("Is that you?")
        arrive(phone, "Dan"), lobby.to_contain_text("Waiting for the GM")
        arrivals.admit(gm.session, "")
        status(phone).to_contain_text("You are not in this match")
        arrivals.turn_away(gm.session, "Dan"), lobby.to_contain_text("did not let Dan in")
        expect(button(phone, "Bob")).to_have_count(0)
        arrive(phone, "Bob"), lobby.to_contain_text("Waiting for the GM")
        arrivals.admit(gm.session, ""), lobby.not_to_contain_text("GM")
        assert Seats(gm.session).holders().keys() == {"ann", "bob"}


def test_the_builder_goes_back_outlasts_a_reload_and_asks_before_it_replaces(gm, device):
    gm.seat(DUMMY, DUMMY)
    with serving("night", "--play") as server:
        ann = tap(sit(device(server.url), "Ann"), "Change character", "Change mine", "Orc", "Next")
        expect(ann.locator("#builder-title")).to_contain_text("Class")
        ann.reload()
        ann.go_back()
        expect(button(ann, "Orc")).to_have_attribute("aria-pressed", "true")
        gm("character Ann troll atk=1", "new duel Ann Bob")
        expect(button(ann, "It is your roll")).to_be_visible()
        tap(ann, "Next", "Next", "Next", "Next", "Next", "Save character")
        expect(ann.locator("#builder-error")).to_contain_text("Save again")
        expect(tap(ann, "Save character").locator("#builder")).to_be_hidden()
    assert gm.restart().script[-1] == "character Ann orc warrior atk=2"


def test_a_score_is_sent_from_the_number_pad_on_purpose(gm, device):
    gm("new tally Ann Bob name=Farkle")
    with serving("night", "--play") as server:
        bob = tap(sit(device(server.url), "Bob"), 3, 5, 5, "Delete", 0, "−")
        assert gm.restart().session.entries == 1
        enter(bob, "Send")
    assert gm.restart().state["scores"] == {"Ann": 0, "Bob": -350}


def test_the_rules_are_tonights_and_each_page_links_back(gm, device):
    gm.duel(DUMMY, options="hp=40 dispel=foe")
    with serving("night") as server:
        page = device(server.url)
        for link, text in (("Rules", "40 HP; Dispel cancels only"), ("Standings", ""), ("Log", "")):
            page.get_by_role("link", name=link).click()
            expect(page.locator("main")).to_contain_text(text)
            page.get_by_role("link", name="Back to the table").click()
            expect(page.locator("#question")).to_contain_text("Ann is attacking")


@pytest.mark.parametrize(
    ("line_up", "winners"),
    [("Ann Bob Cat vs Dan Eve", "Ann+Bob+Cat"), ("Ann Bob Cat Dan vs Eve", "Ann+Bob+Cat+Dan")],
)
def test_five_phones_play_uneven_teams_to_the_end(gm, device, line_up, winners):
    names = gm.seat(*["troll atk=4"] * 4, "troll atk=9 points=12")
    gm(f"new teams {line_up} hp=300/150")
    with serving("night", "--play") as server:
        phones = {name: sit(device(server.url), name) for name in names}
        while prompt := gm.restart().state["prompt"]:
            name = prompt["player"].split("+")[0]
            expect(phones[name].locator("#question.mine")).to_be_visible()
            if prompt["dice"]:
                face = prompt["dice"][0] if name in winners else 1
                expect(phones[name].locator("#faces button")).to_have_count(prompt["dice"][0])
            enter(phones[name], face if prompt["dice"] else prompt["offers"][0])
        expect(phones["Eve"].locator("#question.over")).to_contain_text(f"{winners} win")


def agrees(told, gm, name):
    """Whether a status is borne out by the session."""
    steps, state = gm.session.history.timeline.done, gm.state
    if own := re.fullmatch(r"✓ (.+) entered", told):
        return any(own[1] == gm.session.steps._named(s) and s.event.by for s in steps[-16:])
    if held := re.fullmatch(r"✓ Your ([\d ]+) is in, .*", told):
        faces = [str(die["face"]) for die in state["held"] if die["player"] == name]
        return set(held[1].split()) <= set(faces)
    if told.startswith("Taken back"):
        return bool(gm.session.history.timeline.undone)
    if told.startswith("Corrected"):
        return gm.session.steps.just_corrected()
    if told.startswith("The GM entered"):
        return not steps[-1].event.by
    if told == "Your dice appear here on your turn.":
        return state["prompt"]["player"] != name
    return "undefined" not in told and "got in first" not in told


def test_random_taps_reloads_and_lines_find_no_false_status(gm, device):
    rng = Random(5)
    gm.duel(f"{RANGER} spells=dispel", "human wizard atk=3", options="hp=2000")
    with serving("night", "--play") as server:
        phones = {name: sit(device(server.url), name) for name in ("Ann", "Bob")}
        for _ in range(80):
            phone, chance = rng.choice(list(phones.values())), rng.random()
            if chance < 0.6 and (buttons := phone.locator("#pad button:visible").all()):
                rng.choice(buttons).click()
            elif chance < 0.7:
                phone.reload()
            else:
                answer = random_play.answer(rng, gm.restart().state["prompt"])
                undo = ["undo"] if gm.session.entries > 6 else []
                with suppress(Refusal):
                    gm(rng.choice([answer, answer, "fix Ann d10 4", *undo]))
            for name, phone in phones.items():
                status(phone).not_to_contain_text("ending…")
                phone.wait_for_timeout(150)
                told = phone.get_by_role("status").inner_text()
                assert agrees(told, gm.restart(), name), told
