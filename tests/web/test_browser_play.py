"""Players enter their own dice, in a real browser against the real server."""

import pytest
from playwright.sync_api import expect

from tests.gm import DUMMY
from tests.web.browsing import button, enter, sit, tap
from tests.web.serving import serving

pytestmark = pytest.mark.slow

SIX = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]


def assert_fit_for_thumbs(page):
    names = page.locator("button:visible").evaluate_all("(all) => all.map((b) => b.dataset.name)")
    assert len(names) == len(set(names))
    for target in page.locator("button:visible, a:visible").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.long
def test_six_phones_play_the_poisoned_well(gm, device):
    gm(f"new poison {' '.join(SIX)} chips=4 games=1")
    with serving("night", "--play") as server:
        ann, bob, cat, dan, eve, fay = (sit(device(server.url), name) for name in SIX)
        assert_fit_for_thumbs(ann)
        enter(ann, 2, 6, "Take back", 3, 4)
        enter(enter(bob, 2, 5, 6), "left")
        enter(cat, 1, 2, 4), enter(dan, 1, 5, 6), enter(eve, 1, 2, 3), enter(fay, 1, 5, 4)
        expect(bob.locator("#question.over")).to_contain_text("Ann wins the match")
    assert gm.restart().state["winners"] == ["Ann"]
    assert all(map(gm.session.steps.is_from_phone, range(2, gm.session.entries + 1)))


@pytest.mark.long
def test_four_phones_play_a_team_match(gm, device):
    gm.seat(DUMMY, DUMMY, DUMMY, DUMMY)
    gm("new teams Ann+Bob Cat+Dan hp=25")
    with serving("night", "--play") as server:
        ann, bob, cat, dan = (sit(device(server.url), name) for name in SIX[:4])
        enter(dan, 1), enter(cat, 1), enter(bob, 6), enter(ann, 6)
        assert_fit_for_thumbs(tap(dan))
        enter(dan, "Cat")
        expect(cat.locator("#wanted")).to_contain_text("You may roll now")
        enter(cat, 1), enter(bob, 10), enter(ann, 10), enter(cat, 1)
        expect(dan.locator("#question.over")).to_contain_text("Ann+Bob win the match")
    assert gm.restart().hp == [25, 0]


@pytest.mark.long
def test_one_phone_holds_two_seats_and_follows_a_routine(gm, device):
    gm.duel("elf ranger atk=3 spells=flameburst")("usual Ann flameburst volley")
    with serving("night", "--play") as server:
        phone = sit(device(server.url), "Ann", "Bob")
        other = device(server.url)
        expect(other.locator("#welcome")).to_contain_text("Here already: Ann, Bob")
        expect(button(other, "Ann")).to_have_count(0)
        expect(phone.locator("#wanted")).to_contain_text("Ann: Flameburst, d4")
        expect(button(phone, "Flameburst")).to_have_accessible_description(
            phone.locator("#offers button", has_text="Flameburst").locator("small").inner_text()
        )
        assert_fit_for_thumbs(phone)
        expect(tap(phone, "Ann: Attack d10").locator("#wanted")).to_contain_text("passes over")
        enter(phone, 10).reload()
        expect(phone.locator("#wanted")).to_contain_text("Bob: Defence, d8")
        enter(phone, 1)
        assert gm.restart().hp[1] < 100
        expect(tap(phone, "Undo").get_by_role("status")).to_contain_text("Taken back")
        assert gm.restart().asked == "Bob defend"
        tap(phone, "Leave Bob's seat")
        enter(sit(other, "Bob"), 8)


def test_a_double_tap_does_not_answer_the_next_question(gm, device):
    gm("new well Ann Bob")
    with serving("night", "--play") as server:
        phone = tap(sit(device(server.url), "Ann", "Bob"), 4)
        four = button(phone, 4).element_handle()
        place = four.bounding_box()
        gm("note the pizza is here")
        expect(phone.locator("#log")).to_contain_text("pizza")
        assert four.bounding_box() == pytest.approx(place, abs=1)
        tap(phone, 4)
        expect(button(phone, 4)).to_be_enabled()
        # The second tap comes the moment that Bob's buttons do.
        four.evaluate("""(button) => new Promise((resolve) => {
          const wanted = document.getElementById("wanted");
          new MutationObserver((_, observer) => {
            if (!wanted.textContent.includes("Bob")) return;
            observer.disconnect();
            document.querySelector("[data-name='4']").click();
            resolve();
          }).observe(wanted, { childList: true });
          button.click();
          button.click();
        })""")
        expect(phone.locator(".slot")).to_have_text(["", "", ""])
    assert gm.restart().chips == [10, 7]


@pytest.mark.long
def test_a_lost_reply_and_a_late_answer(gm, device):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    gm("new well Ann Bob")
    with serving("night", "--play") as server:
        phone = sit(device(server.url), "Ann", "Bob")
        status = phone.get_by_role("status")
        phone.route("**/answer", lose_the_reply, times=1)
        phone.context.route("**/answer", lambda route: route.abort())
        tap(phone, 1, 1, 1)
        expect(status).to_contain_text("still sending")
        phone.reload()
        expect(status).to_contain_text("still sending")
        phone.context.unroute("**/answer")
        expect(status).to_have_text("✓ Ann's 1 1 1 entered")
        assert gm.restart().chips == [7, 10]

        phone.context.route("**/answer", lambda route: route.abort())
        tap(phone, 4, 4, 4)
        gm("441")
        phone.context.unroute("**/answer")
        expect(status).to_contain_text("Bob's 4 4 4 not entered: The table has moved on")
    assert gm.restart().chips == [6, 8]


@pytest.mark.long
def test_a_late_ability_and_a_change_of_mind(gm, device):
    gm.duel("elf ranger atk=3", "elf warrior atk=2 spells=dispel")
    with serving("night", "--play") as server:
        ann, bob = (sit(device(server.url), name) for name in SIX[:2])
        enter(ann, 2), enter(bob, "Dispel"), enter(bob, 1)
        expect(bob.get_by_role("status")).to_have_text("✓ Bob's 1 entered")
        enter(ann, "Change Ann's 2", 9)
        tap(ann, "Forgot an ability?", "Volley of Arrows")
        expect(ann.locator("#wanted")).to_contain_text("Volley of Arrows, d20")
        expect(enter(ann, 14).get_by_role("status")).to_contain_text("Volley of Arrows (14)")
        expect(bob.get_by_role("status")).to_contain_text("goes into Ann's attack")
        enter(bob, 4)
        expect(button(ann, "Undo")).to_have_count(0)
    assert gm.restart().script[-4:] == ["volley 14 9", "dispel", "1", "4"]


@pytest.mark.parametrize(
    ("size", "seats"), [((375, 553), ["Ann"]), ((360, 640), ["Ann", "Bob"]), ((863, 304), ["Ann"])]
)
@pytest.mark.long
def test_every_face_the_last_blow_and_undo_are_in_view(gm, device, size, seats):
    gm.duel(*["elf ranger atk=3 spells=flameburst,dispel"] * 2)("1 8", "10")
    with serving("night", "--play") as server:
        phone = enter(sit(device(server.url, size), *seats), 1)
        phone.evaluate("scrollTo(0, 0)")
        expect(phone.locator("#faces button")).to_have_count(10)
        expect(phone.locator("#moment")).to_contain_text(f"100 → {gm.restart().hp[0]}")
        pad = phone.locator("#pad").bounding_box()
        result = phone.locator("#moment").bounding_box()
        assert (
            result["y"] + result["height"] <= pad["y"] or result["x"] + result["width"] <= pad["x"]
        )
        for shown in (*phone.locator("#faces button").all(), button(phone, "Undo")):
            expect(shown).to_be_in_viewport(ratio=0.99)


@pytest.mark.long
def test_a_phone_buzzes_for_its_roll_unless_told_not_to(gm, device):
    record = (
        "navigator.vibrate = () => (window.buzzes = (window.buzzes || 0) + 1); window.buzzes = 0"
    )
    gm("new well Ann Bob")
    with serving("night", "--play") as server:
        bob = sit(device(server.url), "Bob")
        for buzzes in (1, 0):
            bob.evaluate(f"() => {{ {record} }}")
            gm("442")
            expect(bob.locator("#question.mine")).to_be_visible()
            assert bob.evaluate("window.buzzes") == buzzes
            gm("441")
            bob.get_by_label("Alert me").uncheck()
            bob.reload()
            expect(bob.locator("#question")).to_contain_text("Ann throws")
