"""A match carries its own rulebook, and is replayed under the version that it names."""

import pytest
from msgspec import structs

from companion import CompanionError
from companion.games.duel.rules.content.ability import ATTACK, ability_of
from companion.games.duel.rules.content.definitions import AbilityDefinition, Amount
from companion.games.duel.rules.content.rulebook import PUBLISHED, Rulebook
from companion.games.duel.spec import DUEL, TEAMS
from companion.reports.exports import archive
from companion.reports.layout import text_of

SPARK = ability_of(
    AbilityDefinition(kind="spell", id="spark", when=(ATTACK,), bonus=Amount(number=3))
)


def publish_version_2(monkeypatch):
    """Orcs have 2 more Atk, and there is a sixth spell, which takes no dice."""
    first = PUBLISHED[1]
    races = {**first.races, "orc": structs.replace(first.races["orc"], atk=4)}
    second = Rulebook(races.values(), first.classes.values(), [*first.abilities.values(), SPARK])
    monkeypatch.setitem(PUBLISHED, 2, second)
    for spec in (DUEL, TEAMS):
        monkeypatch.setattr(spec, "rules_versions", [1, 2])


def test_a_battle_mage_casts_a_spell_that_has_no_dice(gm, monkeypatch):
    publish_version_2(monkeypatch)
    gm.duel("elf battle-mage atk=3")
    assert "spark" not in gm.session.table.odds().chances
    assert "Spark" in gm("spark").said
    assert gm.asked == "Ann attack"
    assert gm("4 2").restart().hp == [100, 100 - (4 * 4 - 2 * 5 + 3)]


@pytest.mark.parametrize("role", ["wizard", "battle-mage"])
def test_the_wording_does_not_fix_the_number_of_spells(gm, monkeypatch, role):
    publish_version_2(monkeypatch)
    said = gm(f"character Cat elf {role} atk=3").said
    gm.duel(f"elf {role} atk=3")
    assert gm.offers >= PUBLISHED[2].spells.keys()
    for text in (said, text_of(gm.session.hints.help(role), 500), gm.markdown):
        assert "five" not in text.lower()


def test_an_old_match_is_replayed_under_its_own_version(gm, monkeypatch):
    old = gm.duel("orc wizard atk=3")("4 2", "1 8").state
    assert gm.hp == [100, 90]
    publish_version_2(monkeypatch)
    assert gm.restart().state == old
    assert "spark" not in gm.offers
    assert gm("4 2").hp == [100, 80]
    assert "spark" in gm("rematch", "6 1").offers
    assert gm("4 2").hp == [100, 82]
    gm.restart()
    assert [results.info.setup.rules for _, results in gm.session.matches.each()] == [1, 2]
    assert gm.session.state(old["entries"]) == old
    assert archive.verify(gm.path).state() == gm.state


def test_a_match_of_an_unknown_version_is_not_replayed_under_another(gm, monkeypatch):
    with monkeypatch.context() as newer:
        publish_version_2(newer)
        gm.duel("orc wizard atk=3")
    with pytest.raises(CompanionError, match="version 2"):
        archive.verify(gm.path)
