"""Answers from players' own devices: each is applied once or not at all."""

from itertools import count

import pytest

from companion import Refusal
from companion.errors import Stale
from companion.session.devices.lobby import Lobby
from companion.session.devices.own_characters import OwnCharacters
from companion.session.devices.phones import Phones
from companion.session.devices.seats import Seats
from companion.session.open_session import OpenSession
from events.envelope import Origin
from tests.gm import DUMMY

REQUESTS = count()


class Phone:
    """A player's device, on a connection of its own as the server has."""

    def __init__(self, gm, player):
        self.session, self.player = OpenSession(gm.path), player
        self.phones = Phones(self.session)

    def origin(self):
        return Origin(device=self.player, request=str(next(REQUESTS)))

    def asks(self):
        self.session.file.refresh()
        return {
            token: ask for token, ask in self.phones.asks().items() if ask.player == self.player
        }

    @property
    def token(self):
        return next(iter(self.asks()))

    def tap(self, *faces, token=None, origin=None, **more):
        token = token or self.token
        self.phones.answer(origin or self.origin(), [self.player], token, faces=faces, **more)
        return self


def test_a_retry_a_double_tap_and_a_stale_tab(gm):
    ann = Phone(gm("new well Ann Bob"), "ann")
    token, origin = ann.token, ann.origin()
    ann.tap(4, 4, 2, token=token, origin=origin)
    Phone(gm, "ann").tap(4, 4, 2, token=token, origin=origin)
    with pytest.raises(Stale):
        ann.tap(4, 4, 2, token=token)
    assert (gm.restart().chips, gm.session.steps.is_from_phone(2)) == ([9, 8], True)
    gm("undo")
    ann.tap(4, 4, 2, token=token, origin=origin)
    with pytest.raises(Stale):
        ann.tap(4, 4, 2, token=token)
    assert gm.restart().chips == [10, 10]


def test_a_phone_gives_only_its_own_answers(gm):
    ann, bob = Phone(gm("new well Ann Bob"), "ann"), Phone(gm, "bob")
    with pytest.raises(Refusal, match="for Ann to answer"):
        bob.tap(1, 1, 1, token=ann.token)
    for faces in ((1, 1, 1, 2, 2, 2), (1, 1), (1, 1, 7), (111, 1, 1)):
        with pytest.raises(Refusal):
            ann.tap(*faces)
    with pytest.raises(Refusal, match="not on offer"):
        ann.tap(offer="end")
    assert gm.restart().state["entries"] == 1


def test_a_phone_undoes_only_its_own_last_step(gm):
    ann, bob = Phone(gm("new well Ann Bob"), "ann").tap(1, 1, 1), Phone(gm, "bob")
    token, own = ann.phones.own_entry("ann", ["ann"])
    assert own.name == "Ann's 1 1 1" and own.undo
    assert bob.tap(4, 4, 4).phones.own_entry("ann", ["ann"]) is None
    with pytest.raises(Stale):
        ann.phones.undo(ann.origin(), ["ann"], token)
    origin, (token, _) = bob.origin(), bob.phones.own_entry("bob", ["bob"])
    with pytest.raises(Stale):  # The phone has lost that seat, though it holds another.
        bob.phones.undo(bob.origin(), ["ann"], token)
    bob.phones.undo(origin, ["bob"], token)
    bob.phones.undo(origin, ["bob"], token)
    assert gm.restart().chips == [7, 10]


def test_all_roll_initiative_at_once(gm):
    gm.seat(DUMMY, DUMMY, DUMMY)
    gm("new duel Ann Bob Cat")
    ann, bob, cat = (Phone(gm, player) for player in ("ann", "bob", "cat"))
    tokens = {phone: phone.token for phone in (ann, bob, cat)}
    for phone, face in ((cat, 6), (ann, 2), (bob, 6)):
        phone.tap(face, token=tokens[phone])
    with pytest.raises(Stale):
        cat.tap(6, token=tokens[cat])
    assert not ann.asks()
    cat.tap(5), bob.tap(1)
    assert gm.restart().asked == "Cat attack"


def test_the_defender_and_the_second_attacker_roll_early(gm):
    gm.teams(DUMMY, "orc ranger atk=3", "human thief atk=3", DUMMY)("usual Bob volley")
    ann, bob, cat = (Phone(gm, player) for player in ("ann", "bob", "cat"))
    Phone(gm, "dan").tap(offer="cat")
    assert [ask.rolls[0].sides for ask in cat.asks().values()] == [12, 8, 20, 20]
    cat.tap(1).tap(2), bob.tap(5).tap(20), ann.tap(10)
    # 20 against 4, and then 25 against 2, plus 10.
    assert cat.tap(1) and gm.restart().hp == [500, 451]


@pytest.mark.parametrize(
    "lines", [["5 1"], ["d8 4"], ["d8 4", "5"], ["5", "d8 4"], ["5", "Cat: 1"]]
)
def test_an_early_die_is_for_one_attack(gm, lines):
    cat = Phone(gm.teams(DUMMY, DUMMY, DUMMY, DUMMY)("Cat"), "cat")
    ((token, ask),) = cat.asks().items()
    assert ask.against == ("ann", 1)
    gm(*lines)
    with pytest.raises(Stale):
        cat.tap(1, token=token)


def test_an_early_die_is_not_for_a_spriggans_second_attack(gm):
    bob = Phone(gm.duel("spriggan warrior atk=2")("12"), "bob")
    token = bob.token
    gm("d8 1", "5")
    assert bob.asks()[bob.token].against == ("ann", 2)
    with pytest.raises(Stale):
        bob.tap(1, token=token)
    token = bob.token
    gm("5")
    assert bob.tap(1, token=token) and gm.restart().asked == "Bob attack"


def early(phone, label):
    return next(token for token, ask in phone.asks().items() if ask.headline == label)


@pytest.mark.parametrize("first", [[], ["5"]], ids=["early", "overtaken"])
def test_an_early_die_is_for_the_ability_on_its_button(gm, first):
    bob = Phone(gm.duel(DUMMY, "elf paladin atk=2 spells=dispel"), "bob")
    gm("usual Bob divine-light")
    token = early(bob, "Dispel")
    gm(*first)
    bob.tap(4, token=token)
    with pytest.raises(Stale):
        bob.tap(4, token=token)
    gm.restart()("1" if first else "5 1")
    given = [a for e in gm.session.history.projection.entries for a in getattr(e, "given", [])]
    assert [(a.ability, a.faces) for a in given if a.key == "roll"] == [("dispel", (4,))]


def test_an_early_ability_and_an_early_d8_need_nothing_more(gm):
    bob = Phone(gm.duel(DUMMY, "elf paladin atk=2 spells=dispel"), "bob")
    bob.tap(4, token=early(bob, "Dispel")).tap(1, token=early(bob, "Defence"))
    gm.restart()("5")
    assert (gm.state["held"], gm.state.get("unused")) == ([], None)
    assert gm.asked != "Bob defend" and "Dispel" in gm.said


def test_a_routine_and_quick_draw(gm):
    gm.duel("elf mystic atk=3 spells=flameburst")("usual Ann flameburst quick-draw")
    ann, bob = Phone(gm, "ann"), Phone(gm, "bob")
    assert [(r.label, r.count) for r in ann.asks()[ann.token].rolls] == [
        ("Flameburst", 1),
        ("Quick Draw", 1),
        ("Attack", 1),
    ]
    assert not ann.tap(4, roll=1).asks()
    bob.tap(1), ann.tap(1), bob.tap(8)
    assert gm.restart().hp == [100, 90]


def test_a_seat_follows_its_player(gm):
    seats = Seats(gm("new well Ann Bbo").session)
    Lobby(gm.session).take_seat("bbo", "one")
    with pytest.raises(Refusal, match="taken by another phone"):
        Lobby(gm.session).take_seat("bbo", "two")
    gm("fix 1 new well Ann Bob", "rename Bob Rob", "rematch")
    assert seats.held_by("one") == ["bob"]
    gm("undo 3", "fix 1 new well Ann Zed")
    seats.free("zed", "two")
    assert seats.held_by("one") == ["zed"]
    seats.free("zed")
    assert seats.holders() == {}


def admit(gm, *names):
    lobby = Lobby(gm.session)
    for name in names:
        lobby.arrive(Origin(device=name, request="1"), name)
    lobby.admit(names)


def test_an_admitted_name_is_never_short_for_another(gm):
    admit(gm, "Ann", "Anne", "Mary Ann")
    gm(f"character Anne {DUMMY}", f"character Cat {DUMMY}")
    gm.refuses("new duel Ann Cat", "Ann has no character")
    gm.refuses("rename Ann Annie", "Nobody who has played or has a character")
    gm("new duel Anne Cat").refuses("Ann: 6", "is not").refuses("concede Ann", "not in this match")
    assert list(gm("new well Mary Ann Cat").state["chips"]) == ["Mary Ann", "Cat"]


def test_a_character_for_later_matches_leaves_the_routine_in_play(gm):
    gm.duel("elf ranger atk=3")("usual Ann volley")
    own = OwnCharacters(gm.session, [])
    wizard = own.form("Ann", {"class": ("wizard",)}).values
    own.save(Origin(device="ann", request="1"), "Ann", own.token("Ann"), "form", wizard)
    assert gm.script[-1].startswith("character Ann elf wizard")
    assert gm.state["prompt"]["usual"] == "volley"


def test_a_surprise_never_replaces_a_character_unseen(gm):
    own = OwnCharacters(gm(f"character Ann {DUMMY}").session, [])
    with pytest.raises(Refusal, match="has a character already"):
        own.save(Origin(device="ann", request="1"), "Ann", own.token("Ann"), "surprise", {})
