"""Lines that could be misread, and ordinary input that must not be refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Refusal
from companion.engine.entries.new_match import new_match
from companion.engine.parsing import names
from companion.engine.parsing.quoting import quoted
from companion.games import CATALOG
from companion.games.duel.entries import definition_reader
from companion.language.reader import read_entry
from companion.text import fold, person_keys
from tests.gm import COMMANDS, DUMMY, GM


def players(gm):
    return list(gm.state.get("chips") or gm.state["hp"])


@pytest.mark.parametrize(
    ("line", "game", "seated"),
    [
        ("new poisoned well Ann Bob", "poisoned", ["Ann", "Bob"]),
        ("new poison Well Ann Bob", "poisoned", ["Ann", "Bob"]),
        ("new Wishing Well Ann Bob", "well", ["Ann", "Bob"]),
        ('new "wishing well" Ann Bob', "well", ["Ann", "Bob"]),
        ('new poisoned "Well" Bob', "poisoned", ["Well", "Bob"]),
        ("new well Ann, Bob and Cat", "well", ["Ann", "Bob", "Cat"]),
        ("new well Ann, Bob, and Cat", "well", ["Ann", "Bob", "Cat"]),
        ("new well Ann vs Bob", "well", ["Ann", "Bob"]),
        ("new well Ann v Bob / Cat", "well", ["Ann", "Bob", "Cat"]),
        ('new well Ann V "v." "/"', "well", ["Ann", "V", "v.", "/"]),
        ('new well "Mary Jo" and "v"', "well", ["Mary Jo", "v"]),
        ("new well Ann VERSUS Bob & Cat", "well", ["Ann", "Bob", "Cat"]),
        ('new well "and" "d8" "chips:3"', "well", ["and", "d8", "chips:3"]),
        ("new well 'Mary Ann' Bob", "well", ["Mary Ann", "Bob"]),
        ("new well ‘Mary Ann’, O'Neil, 'Tis", "well", ["Mary Ann", "O'Neil", "'Tis"]),
        ("new well 太郎、花子", "well", ["太郎", "花子"]),
        ('"new","well","Ann","Bob",,', "well", ["Ann", "Bob"]),
        ("new well, Ann Bob, chips=3", "well", ["Ann", "Bob"]),
        ("new well Ann d20", "well", ["Ann", "d20"]),
    ],
)
def test_line_ups(gm, line, game, seated):
    assert (gm(line).state["game"], players(gm)) == (game, seated)
    assert GM("again")(*gm.script).state == gm.state


@pytest.mark.parametrize("options", ["d8 chips:12", "chips: 12 D8", "die:d8, chips=12"])
def test_options_as_people_write_them(gm, options):
    assert gm(f"new well Ann Bob {options}").script == ["new well Ann Bob die=8 chips=12"]


@pytest.mark.parametrize(
    "line",
    [
        "teams Mary Ann+Bob Cat+Dan",
        "teams Mary Ann and Bob vs Cat & Dan",
        "teams 'Mary Ann' + Bob, Cat and Dan",
        "Dice, Pen, & Paper in teams Mary Ann & Bob versus Cat+Dan hp=1,000",
    ],
)
def test_teams(gm, line):
    gm(*(f"character {name} {DUMMY}" for name in ('"Mary Ann"', "Bob", "Cat", "Dan")))
    assert players(gm(f"new {line}")) == ["Mary Ann+Bob", "Cat+Dan"]


def test_known_names_settle_a_line_up(gm):
    gm.refuses("new well Mary Ann, Bob, Cat", '"Mary Ann" in quotes for one player, or Mary, Ann')
    gm('new well Mary Ann Bob "Tom R"')
    assert players(gm("new well Mary Ann, Tom R first=Tom R")) == ["Mary", "Ann", "Tom R"]
    assert players(gm('rename Bob "Mary Ann"', "new well Mary Ann, Cat")) == ["Mary Ann", "Cat"]
    assert GM("again")(*gm("new well Mary, Ann").script).state == gm.state


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new well O’Neil O'Neil", "O’Neil is named twice"),
        ("new well D´Arc D'Arc", "D´Arc is named twice"),
        ("new well D`Arc D’Arc", "D`Arc is named twice"),
        ('new well "Mary  Jo" "Mary Jo"', "is named twice"),
        ("new well Mary Jo and Ivo", '"Mary Jo" in quotes for one player, or Mary, Jo'),
        ("new well Ivo v Mary Jo", '"Mary Jo" in quotes'),
        ("1d10 (7) = 9", "total of 9 disagrees: the die shows 7"),
        ("new well Player 1, Player 2", '"Player 1" in quotes'),
        ("new well Player 1 Player 2", "in quotes"),
        ("new duel Ann Bob charge 2", "write charge=2"),
        ("new well Ann Bob d8 die=6", "given twice"),
        ("new well Ann Bob hp:3", "not an option of well"),
        ("adjust Ann hp -12 / 2", "would be ignored"),
        ("adjust Ann hp -12 x2", "would be ignored"),
        ("adjust Ann hp -5 -3", "would be ignored"),
        ("adjust Ann hp -5 and +3", "would be ignored"),
        ("adjust Ann hp -5, Bob hp +5", "would be ignored"),
        ("adjust Ann hp -5 and Bob +5", "would be ignored"),
        ("adjust Ann hp =1 000", "would be ignored"),
        ("adjust Ann hp =1,5", "would be ignored"),
        ("adjust Ann hp -12/2", "not an amount"),
        ("4.5", "not on a d10"),
        ("4-4", "not on a d10"),
        ("nat", "does not fit"),
    ],
)
def test_what_is_ambiguous_is_refused(gm, line, cause):
    gm.duel(DUMMY).refuses(line, cause)


@pytest.mark.parametrize(
    ("amount", "hp"),
    [
        ("=1,000", 1000),
        ("+ 1,000 a gift", 1100),
        ("-٥", 95),
        ("-5 - a cocked die", 95),
        ("-5 3rd warning", 95),
        ("-6 (12 / 2)", 94),
    ],
)
def test_amounts(gm, amount, hp):
    assert gm.duel(DUMMY)(f"adjust Ann hp {amount}").hp[0] == hp


def test_apostrophes_are_one(gm):
    gm("new well O’Neil Bob", "adjust O'Neil chips -1", "new well Bob o'neil")
    assert players(gm) == ["Bob", "O’Neil"]
    gm.refuses("rename Bob O'Neil", "both sat in match 1")


@pytest.mark.parametrize("pair", [("D´Arc", "D’Arc"), ("D´Arc", "D'Arc"), ("Al  Jo", "Al Jo")])
def test_two_spellings_are_one_person_unless_a_session_stored_both(gm, pair):
    one, other = pair
    assert person_keys({"a": one}) == person_keys({"a": other})
    gm.session.submit(
        new_match(CATALOG.games["well"], ((one,), (other,)), {}, gm.session.table.snapshot())
    )
    gm.restart()(f'adjust "{other}" chips -1', f'adjust "{one}" chips -2', "rematch").restart()
    assert gm.session.state(3)["chips"] == {one: 8, other: 9}
    assert list(gm.session.table.players()) == [fold(one), fold(other)]
    assert len(set(person_keys(gm.session.table.players()).values())) == 2


@pytest.mark.parametrize("line", ["[4, 4, 2] = 11", "3d6 (4, 4, 2) = 11", "4+4+2=11"])
def test_a_total_that_disagrees_is_refused(gm, line):
    gm("new well Ann Bob").refuses(line, r"total of 11 disagrees: 4 \+ 4 \+ 2 is 10")


def test_a_known_name_needs_no_quotes_and_the_longest_wins(gm):
    gm('new poisoned Ann "Tom R" Cat', "112", "Tom R")
    assert (gm.script[-1], gm.asked) == ("left", "Ann neighbour")
    assert gm("Tom, right", "Tom R: 556").script[-2:] == ["left right", "5 5 6"]
    assert gm("adjust Tom R chips -1", "rename Tom R Tom").state["chips"]["Tom"] == 7


def test_a_reply_says_when_it_took_a_shortened_name(gm):
    assert "“ann” is taken for Annabel" in gm("new poisoned Bob Annabel Cat", "133 ann").said
    assert "“c” is taken for Cat" in gm("adjust c chips +1").said
    assert "taken for" not in gm("adjust cat chips +1").said


@pytest.mark.parametrize(
    "line",
    [
        *("4-4-2", "4.4.2", "4/4/2", "4+4+2", "4 - 4 - 2", "4 + 4 + 2", "04 04 02"),
        *("[4, 4, 2]", "[ 4, 4, 2 ]", "(442)", "４、４、２", "٤٤٢", "٤،٤،٢", "'442'"),
        *('"4","4","2"', '"4,4,2"', "Ann,4,4,2", '"Ann","4","4","2",""', "4,4,2,,"),
        *("[4, 4, 2] = 10", "[4,4,2]=10", "[ 4, 4, 2 ]= 10", "4+4+2=10", "442 =10"),
        *("3d6 (4, **4**, 2)", "3d6 (**4**, 4, **2**) = `10`", "3d6(4,4,2)=**10**"),
        *("3d6 (4, 4, 2)", "3d6 (4, 4, 2) = 10", "3d6: 442", '4\n,,\n"4"\n"",""\nAnn,02'),
    ],
)
def test_ways_to_write_a_throw(gm, line):
    assert gm("new well Ann Bob", *line.split("\n")).chips == [9, 8]


@pytest.mark.parametrize(
    "line",
    [
        *("volley 20 10", "volley nat 20 00", "Volley of Arrows 1d20 (20) 1d10(10)"),
        *("10 volley of arrows Nat20", '"Volley of Arrows" [20] 0', "arrows 20 d10 00"),
    ],
)
def test_ways_to_write_an_attack(gm, line):
    assert gm.duel("orc ranger atk=3")(line, "07").hp == [100, 75]


def test_names_as_the_screen_prints_them(gm):
    gm('character Ann Orc "Lich Lord" atk=3 spells=dark shroud, Tension Raise')
    gm("character Bob elf wizard spells=Flameburst and Dark Shroud atk=3", "usual Bob Wall Ward")
    gm("new Dice, Pen, & Paper Ann Bob", "6 1", "Undead Army 9 1 pass", "Wall Ward 15")
    assert gm("adjust Bob clear Impassable Wall Ward").script == [
        "character Ann orc lich-lord atk=3 spells=dark-shroud,tension-raise",
        "character Bob elf wizard atk=3 spells=flameburst,dark-shroud",
        "usual Bob ward",
        *("new duel Ann Bob", "6 1", "undead-army 9 1 pass", "ward 15", "adjust Bob clear ward"),
    ]


def test_undo_names_players_as_they_are_spelt(gm):
    assert "Took back 2 steps: Zoë's 1 1 1" in gm("new well Zoë Bob", "111", "undo 2").said


PIECES = [*"ab'’‘´ ,;:#&-.、dvV/!", "and", "vs", "well", "d8", "chips", "nat", "4", "Mary", " Ann"]
NAMES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join).map(str.strip)


def test_any_names_survive_the_script_export(gm):
    start = gm('new well "Mary Ann" Bob').session.table.snapshot()

    @settings(max_examples=400)
    @given(st.lists(NAMES, min_size=2, max_size=4), st.sampled_from(["well", "poisoned"]))
    def tried(typed, game):
        line = f"new {game} " + " ".join(f'"{name}"' for name in typed)
        try:
            entry = read_entry(line, start)
        except Refusal:
            return
        assert read_entry(entry.spell(start), start) == entry
        after = start.after(entry)
        for name in entry.players_named():
            ruling = read_entry(f"adjust {quoted(name)} chips +1", after)
            assert after.roster.name(ruling.who) == names.as_introduced(name, after.roster)

    tried()


@pytest.mark.parametrize("typed", ["B\u200bob", "Bo\u00adb", "\u2060Bob\ufe0f"])
def test_what_cannot_be_seen_makes_no_second_person(gm, typed):
    gm("new well Ann Bob", f"new well {typed} Ann")
    assert list(gm.session.table.players().values()) == ["Ann", "Bob"]
    gm.refuses(f"new well Bob {typed}", "named twice")


@pytest.mark.parametrize("blank", ["\u200b", "\u00ad\u200d", "\u3164", "\u2800"])
def test_a_name_that_cannot_be_seen_is_empty(gm, blank):
    gm.refuses(f"new well Ann {blank}", "cannot be empty")


def test_a_dotted_capital_i_is_an_i(gm):
    assert gm("new well İrem Bob", "adjust irem chips +1").state["chips"]["İrem"] == 11


@pytest.mark.parametrize("line_up", ["Ann/Bob, Cat", "Ann - Bob – Cat", "Ann&Bob/Cat"])
def test_signs_part_the_players(gm, line_up):
    assert list(gm(f"new well {line_up}").state["chips"]) == ["Ann", "Bob", "Cat"]


def test_a_name_with_a_sign_is_quoted_once(gm):
    gm.refuses("new well Ann | Bob", "“|” is not a name")
    assert list(gm('new well "AC/DC" "-"', "new well AC/DC Bob").state["chips"]) == ["AC/DC", "Bob"]
    assert GM("again")(*gm.script).state == gm.state


@pytest.mark.parametrize("word", sorted(set(COMMANDS) - definition_reader._COMMANDS))
def test_a_later_command_word_takes_no_name(gm, word):
    gm(f"define skill {word} when=attack die=4 bonus=roll", f"define class odd skills={word}")
    assert gm.duel("orc odd atk=1")(f"{word} 3", "1", "8").hp == [100, 97]
    assert gm(f"new well {word.title()} Bob", f"{word.title()} 444").chips == [10, 7]
    assert GM("again")(*gm.script).state == gm.state
