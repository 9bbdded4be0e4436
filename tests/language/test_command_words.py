"""A line that begins with a command word is that command, if it is a valid use of it."""

import pytest

from companion.language.command_words import spelt_as_command
from tests.gm import DUMMY, GM


def teams(gm, *names):
    """The last two are to pick their defender."""
    gm(*(f'character "{name}" {DUMMY}' for name in names))
    return gm('new teams "{}"+"{}" "{}"+"{}"'.format(*names), "6 6 1 1")


@pytest.mark.parametrize("first", ["Ann", "Skip"])
def test_a_command_is_never_short_for_a_name(gm, first):
    assert teams(gm, first, "Bob", "Skipper", "Dan")("skip").script[-1] == "skip"
    assert gm.asked == f"{first}+Bob defender"


def test_nor_where_the_command_is_refused(gm):
    gm("new poisoned Ann Skipper Cat", "134").refuses("skip", "undo turn")


def test_a_whole_name_comes_first_unless_the_command_is_marked(gm):
    teams(gm, "Ann", "Bob", "Skip", "Turn Coat")
    assert gm("skip", "7").asked == "Skip defend"
    assert gm("undo 2", "Turn Coat", "7").asked == "Turn Coat defend"
    assert spelt_as_command("skip", gm("undo 2").session.table.snapshot()) == "!skip"
    assert gm("!skip").asked == "Ann+Bob defender"
    assert spelt_as_command("skip", gm.session.table.snapshot()) == "skip"


def test_turn_is_an_ability_only_where_it_is_no_ruling(gm):
    gm.duel(DUMMY, "orc thief atk=2")("9 1").refuses("turn 21", "21 is not on a d20")
    assert gm("turn 15").script[-1] == "turn-tables 15"
    assert gm("turn Ann").asked == "Ann attack"


@pytest.mark.parametrize(
    "names",
    [
        "V Pass Vs And",
        "v Vs And Bob",
        "d8 / Skip Turn",
        "Skip Turn & v.",
        "Usual Swap !skip Exactly",
    ],
)
def test_the_script_reads_back_whatever_the_players_are_called(gm, names):
    a, b, c, d = (f'"{name}"' for name in names.split())
    teams(gm, *names.split())(c, f"{c}: d8 4", "7", "5 5", f"turn {a}", f"swap {a} {c}", d)
    gm(f"new poisoned {a} {b} {c} {d} first={a}", f"123 {b}", "skip", f"turn {d}", f"{d}: 111")
    assert GM("again")(*gm.script).state == gm.state
