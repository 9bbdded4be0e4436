import pytest

from companion.reports.exports import archive
from tests.gm import DUMMY

# One turn of three teams that passes through every kind of question that a duel asks.
BUILDS = ("lycan lich-lord atk=3", "elf wizard atk=3", "elf priest atk=3 spells=dark", *[DUMMY] * 3)
WALK = {
    "initiative": [],
    "target": ["6 6 1 1 1 1"],
    "defender": ["Cat+Dan"],
    "race": ["Cat"],
    "attack": ["1"],
    "defend": ["undead-army 5"],
    "reroll": ["1"],
    "react": ["pass", "1 8"],
    "roll": ["heal"],
    "confirm": ["9"],
}


def walk_to(gm, key):
    gm.seat(*BUILDS)
    gm("new teams Ann+Bob Cat+Dan Eve+Fay shroud=miss")
    if key == "prepare":
        return gm("6 6 1 1 1 1 Cat Cat 1 5 dark-shroud 3")
    for step, lines in WALK.items():
        gm(*lines)
        if step == key:
            return gm
    raise AssertionError(key)


@pytest.mark.parametrize("key", [*WALK, "prepare"])
def test_rulings_at_every_question_of_a_duel(gm, key):
    start = walk_to(gm, key).state
    assert start["prompt"]["key"] == key

    def tried(line):
        after = gm(line).state
        assert gm.restart().state == after
        assert gm("undo").state == start
        assert gm("redo").state == after
        gm("undo")
        return after

    adjusted = tried("adjust Dan hp =7 a cocked die")
    assert (adjusted["hp"]["Cat+Dan"], adjusted["prompt"]) == (7, start["prompt"])
    assert tried("respec Ann troll atk=5")["prompt"] == start["prompt"]
    assert "Anna+Bob" in tried("rename Ann Anna")["hp"]
    assert (tried("end")["prompt"], tried("end")["winners"]) == (None, [])
    for line in ("concede Bob", "adjust Ann+Bob hp -999"):
        left = tried(line)
        following = ("Cat", "initiative") if key == "initiative" else ("Eve+Fay", "defender")
        assert (left["hp"]["Ann+Bob"], left["prompt"]["player"], left["prompt"]["key"]) == (
            0,
            *following,
        )
    onlooker = tried("concede Eve")["prompt"]
    assert onlooker["key"] == ("defender" if key == "target" else key)
    assert archive.verify(gm.path).state() == start


@pytest.mark.parametrize("lines", [[], ["335"]], ids=["throw", "neighbour"])
def test_rulings_at_every_question_of_the_well(gm, lines):
    start = gm("new poisoned Ann Bob Cat", "345", *lines).state
    gm("adjust Ann chips +2", "join Dan", "leave Cat", "rename Bob Rob").restart()
    assert (gm.chips, gm.state["pot"], gm.state["net"]["Ann"]) == ([12, 8, 9], 3, 0)
    assert gm.asked == f"Rob {start['prompt']['key']}"
    gm("adjust Cat chips =0").restart()
    assert gm.state["chips"] == {"Ann": 10, "Rob": 10, "Dan": 10}
    assert (gm.state["net"], gm.asked) == ({"Ann": 0, "Rob": -2, "Cat": 2, "Dan": 0}, "Ann throw")
    assert gm("555").state["chips"]["Dan"] == 7
    assert gm("undo 6").state == start


def test_someone_who_joins_between_games_plays_the_one_about_to_begin(gm):
    gm("new well Ann Bob chips=3 games=2", "111", "join Cat", "551")
    assert gm.chips == [2, 3, 1]
    gm.refuses("join Dan", "this is the last")
    assert list(gm("rematch").state["chips"]) == ["Ann", "Bob", "Cat"]


def test_adjust_starts_from_the_figure_shown_ignores_the_cap_and_moves_the_offers(gm):
    gm.duel("troll atk=5", "elf paladin def=0", options="hp=20 cap=on")("10 1", "adjust Bob hp +25")
    assert gm("divine-light 4").hp == [20, 25]
    gm.duel("elf mystic atk=3")
    assert "all-in" in gm("adjust Bob hp =30").offers


@pytest.mark.parametrize(
    ("build", "lines", "what", "freed"),
    [
        ("necromancer", "soul-devour 4 1 8 1 8", "soul-devour", "soul-devour"),
        ("wizard", "tension 3 1 8 1 8", "charged", "tension-raise"),
        ("wizard", "tension 3 1 8 1 8 fl 1 1 8 1 8", "spells", "flameburst"),
        ("wizard", "dark 3 1 8 1", "shroud", "dark-shroud"),
        ("ranger spells=dispel", "dispel 3", "dispelled", "volley"),
        ("priest spells=dispel", "1 8 1 8 heal 5 yes 1", "rest", "dispel"),
    ],
)
def test_adjust_clear(gm, build, lines, what, freed):
    assert freed not in gm.duel(f"elf {build} atk=3")(lines).offers
    assert freed in gm(f"adjust Ann clear {what} by agreement").restart().offers
    assert freed not in gm("undo").offers


def test_respec_holds_from_the_next_turn_and_for_later_matches(gm):
    gm.duel(DUMMY)("10", "respec Bob troll atk=5")
    assert gm("2", "10 2").hp == [30, 90]
    assert gm("rematch", "1 6", "10 2").hp == [30, 100]


def test_character_does_not_touch_the_running_match(gm):
    assert gm.duel(DUMMY)("character Ann troll atk=5", "10 2").hp == [100, 90]


def test_rename_reaches_the_earlier_log_and_frees_the_name(gm):
    gm("new well Zelda Bob", "114", "rename zelda Ann", "new well Zelda Ann")
    story = gm.markdown.split("## Match")[1]
    assert "| 1 | Ann | 1 1 4 |" in story
    assert story.count("Zelda") == 1
    assert list(gm.restart().state["chips"]) == ["Zelda", "Ann"]


def test_a_refusal_lists_the_names_in_order_of_arrival(gm):
    gm("new well Fay Bob Eve Ann Dan Cat")
    gm.refuses("rename Zzz Amy", "choose Fay, Bob, Eve, Ann, Dan or Cat")
