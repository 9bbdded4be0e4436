"""Lines as people type them."""

import pytest

from companion.reports.layout import text_of
from tests.gm import DUMMY

RANGER = "orc ranger atk=3 spells=flameburst,dispel"


@pytest.mark.parametrize(
    "line", ["4 4 2", "442", "4,4,2", " 4;\t4 ,2 ", "442 # at last", "４４２", "4\u00a04\u00a02"]
)
def test_ways_to_type_a_throw(gm, line):
    assert gm("new well Ann Bob", line).script[-1] == "4 4 2"


def test_zero_is_ten_on_a_d10(gm):
    assert gm("new well Ann Bob die=10", "100", "10 0 1").script[1:] == ["1 10 10", "10 10 1"]
    gm.duel(DUMMY)("0").refuses("0", "0 is not on a d8")


def test_comments_and_blank_lines_are_not_entries_but_a_note_keeps_its_hash(gm):
    gm("", "  # who is here?", 'new well "A #1" B#2 # two', "note we are #1")
    assert gm.script == ['new well "A #1" B#2', "note we are #1"]


@pytest.mark.parametrize(
    "line",
    [
        "CHARACTER Ann ELF Battle-Mage ATK=3 SPELLS=Flameburst,Dark-Shroud",
        "character Ann el mage def=2 spells=fl, shroud",
        "character Ann elf battle mage spells=fl,dark atk = 3 def=2",
        "character “Ann” elf, battle-mage; atk=3 spells=flameburst , dark-shroud",
    ],
)
def test_ways_to_type_a_character(gm, line):
    assert gm(line).script == ["character Ann elf battle-mage atk=3 spells=flameburst,dark-shroud"]


def test_names_are_folded_and_keep_their_first_spelling(gm):
    gm("new well Zoë Straße", "new well STRASSE zoe\u0308 first=ZOË")
    assert (list(gm.state["chips"]), gm.asked) == (["Straße", "Zoë"], "Zoë throw")


def test_teams_with_spaces_in_their_names(gm):
    gm.seat(DUMMY, DUMMY, DUMMY)
    gm(f'character "Old Cat" {DUMMY}', 'new teams Ann + Bob "old cat"+Cat', "6 6 1 1")
    assert gm.offers == {"Old Cat", "Cat"}
    assert gm("old").script[-1] == '"Old Cat"'


def test_exact_offer_then_exact_name_then_short_offer_then_short_name(gm):
    gm("new poisoned Ann Right Le", "112 right le")
    assert gm.script[-1] == "1 1 2 right right"
    gm("new poisoned Ann Lee Rita", "112 ri le")
    assert gm.script[-1] == "1 1 2 right left"


def test_a_word_that_is_short_for_one_neighbour_and_the_other_side_is_refused(gm):
    gm("new poisoned Tom Marta Sam Lena", "123").refuses("l", "“l” could be left or Lena")
    assert gm.session.hints.shortest_keys(gm.session.table.board().offers)["left"].text == "lef"
    assert gm("len").script[-1] == "right"


def test_abilities_may_be_shortened_or_lose_their_hyphen(gm):
    gm.duel("orc wizard atk=3").refuses("sh 3", "could be sheerwind or dark-shroud")
    assert gm("dark shroud 3").script[-1] == "dark-shroud 3"


def test_attack_only_abilities_after_the_d10_count_before_it(gm):
    assert gm.duel(RANGER)("7 fl 3 volley 14 2").script[-1] == "flameburst 3 volley 14 7 2"


def test_an_ability_after_the_d10_needs_its_die_on_the_line(gm):
    gm.duel(RANGER).refuses("7 flameburst", "on this line")


def test_an_ability_after_the_d10_goes_to_the_next_question_if_that_offers_it(gm):
    gm.duel(RANGER, "elf warrior atk=3 spells=dispel")
    assert "Bob casts Dispel" in gm("7 dispel 3").said
    gm.duel("orc assassin atk=3 spells=flameburst", RANGER)
    assert "Bob casts Flameburst" in gm("hidden 10 7 flameburst 3").said


def test_a_held_d10_is_dropped_if_the_ability_ends_the_turn(gm):
    gm.duel("elf mystic atk=3", DUMMY, DUMMY, options="hp=10")("7 quick-draw 1 4")
    assert (gm.hp, gm.asked) == ([0, 10, 10], "Bob attack")


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("fl", ["flameburst "]),
        ("7 vo", ["7 volley "]),
        ("shot", ["shining-shot "]),
        ("con", ["concede "]),
        ("concede b", ["concede Bob "]),
        ("adjust Bob c", ["adjust Bob clear "]),
        ("new po", ["new poisoned "]),
        ("new well Ann ", ["new well Ann Bob "]),
        ("new duel Ann Bob shroud=m", ["new duel Ann Bob shroud=miss "]),
        ("character Cat dw", ["character Cat dwarf "]),
        (
            "character Cat elf lich atk=1 spells=fl,te",
            ["character Cat elf lich atk=1 spells=fl,tension-raise "],
        ),
        ("fix 1 character Ann go", ["fix 1 character Ann golem "]),
        ("help vamp", ["help vampyre "]),
        ("note fl", []),
    ],
)
def test_completion(gm, line, completed):
    assert gm.duel(RANGER).session.hints.completions(line)[:1] == completed


def test_help_explains_a_word_as_this_match_plays_it(gm):
    def helped(word):
        return text_of(gm.session.hints.help(word), 500)

    assert "are halved" in helped("dark shroud")
    gm.duel(DUMMY, options="shroud=miss")
    assert "when blows miss" in helped("dark-shroud")
    assert "This match: shroud=miss" in helped("shroud")
    assert "Def doubles" in helped("orge")
    assert "soul-devour: d4" in helped("necro")


def test_a_whole_name_is_not_short_for_a_longer_one(gm):
    gm("new well Ann Bob", f"character Annabel {DUMMY}", f"character Bob {DUMMY}")
    gm.refuses("new duel Ann Bob", "Ann has no character")
    assert gm("new duel Anna B").script[-1] == "new duel Annabel Bob"


def test_a_second_word_settles_a_first_that_could_be_several_abilities(gm):
    gm.duel("orc warrior atk=3", "elf paladin atk=3")("9 1")
    gm.refuses("divine 3", "could be divine-light or divine-judgment")
    gm.refuses("divine x 3", "could be divine-light or divine-judgment")
    assert gm("divine j 3").hp == [79, 58]
