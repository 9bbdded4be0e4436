"""Late abilities from a phone, and taking back or changing a die that has not yet counted."""

import secrets

import pytest

from companion.errors import Refusal
from companion.session.devices.phones import Phones
from companion.session.devices.status import change_notice
from events.envelope import Origin
from tests.gm import DUMMY, GM


class Player:
    """A phone that holds one seat."""

    def __init__(self, gm, id):
        self.phones, self.id = Phones(gm.session), id

    def sends(self, token, **fields):
        origin = Origin(device=self.id, request=secrets.token_hex(4))
        return self.phones.answer(origin, [self.id], token, **fields)

    def _token(self, asks):
        return next(token for token, ask in asks.items() if ask.player == self.id)

    def rolls(self, *faces):
        self.sends(self._token(self.phones.asks()), faces=faces)
        return self

    def calls_late(self, *earlier, **fields):
        return self.sends(self._token(self.phones.late_asks()), earlier=earlier, **fields)

    @property
    def last(self):
        return self.phones.own_entry(self.id, [self.id])[1]

    def undoes(self):
        token = self.phones.own_entry(self.id, [self.id])[0]
        self.phones.undo(Origin(device=self.id, request=secrets.token_hex(4)), [self.id], token)

    def changes(self, *faces):
        self.sends(self.phones.own_entry(self.id, [self.id])[0], faces=faces)


def test_a_late_ability_is_stored_once_it_is_whole(gm):
    gm.duel("elf ranger atk=3")
    ann = Player(gm, "ann").rolls(9)
    stored = gm.path.read_bytes()
    assert [roll.sides for roll in ann.calls_late(offer="volley").rolls] == [20]
    for earlier, fields in (((), {"offer": "ward"}), (("volley",), {"faces": [21]})):
        with pytest.raises(Refusal):
            ann.calls_late(*earlier, **fields)
    assert gm.path.read_bytes() == stored
    assert ann.calls_late("volley", faces=[14]) is None
    assert "Volley of Arrows (14) goes into Ann's attack" in change_notice(ann.phones._session)
    late = gm("4").hp
    assert late == gm("rematch", "6 1", "volley 14 9 4").hp != [100, 100]


def test_a_phone_undoes_its_late_ability(gm):
    gm.duel("elf ranger atk=3")
    ann = Player(gm, "ann").rolls(9)
    ann.calls_late("volley", faces=[14])
    ann.undoes()
    assert gm.script[-1] == "9"


def test_a_late_ability_asks_each_of_its_questions(gm):
    gm.duel("dwarf battle-mage atk=3")
    ann = Player(gm, "ann").rolls(9)
    again = ann.calls_late("flameburst", faces=[1])
    assert [offer.id for offer in again.offers] == ["pass"] and again.rolls
    assert ann.calls_late("flameburst", 1, faces=[4]) is None
    assert gm.script[-1] == "flameburst 1 4 9"


def test_a_held_die_is_taken_back_after_someone_else_has_tapped(gm):
    gm.seat(DUMMY, DUMMY, DUMMY)
    gm("new duel Ann Bob Cat")
    bob, cat = Player(gm, "bob").rolls(6), Player(gm, "cat").rolls(2)
    bob.undoes()
    assert gm.state["held"] == [{"die": 6, "face": 2, "player": "Cat"}]
    bob.rolls(1), Player(gm, "ann").rolls(3)
    assert gm.asked == "Ann attack" and cat.last.undo is cat.last.change is None


def test_a_die_that_others_have_built_on_is_changed_instead(gm):
    gm.duel(DUMMY, "elf warrior atk=2 spells=dispel")
    ann = Player(gm, "ann").rolls(2)
    gm("dispel 1")
    assert ann.last.undo is None and ann.last.change.headline == "Change Ann's 2"
    ann.changes(10)
    assert gm.script[-2:] == ["10", "dispel 1"] and gm.asked == "Bob defend"
    gm("1")
    with pytest.raises(Refusal, match="moved on"):
        ann.changes(9)
    with pytest.raises(Refusal, match="ask the GM"):
        ann.undoes()


@pytest.mark.parametrize(
    ("line", "accepted"),
    [("Bob: d8 4", True), ("Bob: 4", True), ("note hi", True), ("fix Ann d6 5", True)]
    + [(line, False) for line in ("4", "Ann: d10 7", "undo", "fix Ann d10 3")],
)
def test_a_typed_line_is_refused_only_if_a_phone_changed_its_meaning(gm, line, accepted):
    gm.duel(DUMMY)
    Player(GM("night"), "ann").rolls(7)
    if accepted:
        assert gm(line).plan
    else:
        with pytest.raises(Refusal, match=r"From phones: Ann's 7. Now: .*Bob"):
            gm(line)


def test_a_reaction_waits_with_its_die(gm):
    gm.duel(DUMMY, "dwarf wizard atk=2")
    bob = Player(gm, "bob")
    token = next(
        t
        for t, ask in bob.phones.asks().items()
        if ask.rolls[:1] and ask.rolls[0].ability == "ward"
    )
    bob.sends(token, faces=[12])
    assert "Wall Ward (d20: 12)" in gm("10", "1").said
