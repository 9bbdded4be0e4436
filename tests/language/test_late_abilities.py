"""An ability that is called after its time goes back into its place."""

from itertools import groupby
from random import Random

import pytest

from companion import Refusal
from tests import random_play
from tests.gm import DUMMY, GM, seeds

RANGER = "elf ranger atk=3 spells=flameburst,sheerwind"
WIZARD = "elf wizard atk=5"


def test_it_joins_the_entry_of_the_die_and_one_undo_takes_it_back(gm):
    entries = gm.duel(RANGER)("9").state["entries"]
    assert "Volley of Arrows (14) goes into Ann's attack in turn 1" in gm("volley 14").said
    assert gm.state["entries"] == entries and gm.script[-1] == "volley 14 9"
    assert gm("4").hp == [100, 77]
    assert gm("undo 2", "4").restart().hp == [100, 84]


def test_several_go_back_on_one_line(gm):
    assert gm.duel(RANGER)("9", "volley 14 shining d4 3 fl 2", "4").hp == [100, 69]


def test_the_defenders_goes_back_while_they_react(gm):
    assert gm.duel(RANGER, WIZARD)("9", "4", "dispel 3").hp == [100, 73]


def test_what_followed_is_replayed(gm):
    gm.duel("elf assassin atk=3", WIZARD)("9 4", "hidden 15")
    assert (gm.hp, gm.asked, gm.state["unused"]) == ([100, 82], "Bob attack", ["4"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("volley", "takes a d20 roll: give that on the same line"),
        ("volley 14 4", "“4” is too much"),
        ("volley 21", "21 is not on a d20"),
        ("flameburst 3", "If it is Ann's, say: Ann: flameburst"),
        ("Ann: sheerwind 3", "one spell a turn"),
        ("Ann: flameburst 3", "already used Flameburst"),
        ("dispel 1 volley 14", "is late: begin a line with it"),
        ("sh 3", "could be dark-shroud or shining-shot"),
    ],
)
def test_one_that_cannot_be_placed_is_refused(gm, line, cause):
    gm.duel(RANGER, WIZARD)("fl 1 9").refuses(line, cause)


def test_after_the_turn_the_refusal_gives_the_forgot_line(gm):
    gm.duel(RANGER)("9", "4")
    with pytest.raises(Refusal, match=r"^Turn 1 is over") as refused:
        gm("volley 14")
    assert refused.value.suggestion == "forgot Ann volley 14"
    assert gm(refused.value.suggestion).hp == [100, 77]


def test_so_does_the_reply_to_one_that_waits(gm):
    gm.duel(RANGER, "elf ranger atk=3 spells=dispel")("9 4", "1 8", "Bob: dispel 3")
    assert "undo and enter: forgot Bob dispel 3" in gm.said


def test_one_that_is_never_on_offer_is_dropped_with_the_reason(gm):
    gm.duel(DUMMY, WIZARD)("Bob: ward 12", "1", "8")
    assert "Bob's d20 12 for Wall Ward (no damage to answer)" in gm.said


def test_a_number_that_does_not_fit_a_routine_is_explained_in_its_terms(gm):
    gm.duel(RANGER)("usual Ann flameburst volley shining")
    gm.refuses("volley 14 9", "routine has Shining Shot next. .* enter: volley 14 - 9$")


BUILDS = [
    "lycan ranger atk=3 spells=flameburst,sheerwind",
    "spriggan necromancer atk=2 spells=flameburst",
    "human paladin atk=3 spells=sheerwind",
    "ogre priest atk=4 spells=flameburst,tension-raise",
    "vampyre wizard atk=4",
    "elf warrior atk=3 spells=dark-shroud",
]
# Those that take one roll, and so can wait, and do the same in any order.
ONE_ROLL = {"flameburst", "sheerwind", "volley", "shining-shot", "summon-undead", "exorcism"}


def in_order(gm, rng):
    """Plays a match. For each answer: its turn, its question and the line."""
    while (prompt := gm.state["prompt"]) and gm.session.entries < 70:
        turn, line = gm.session.position().turn, random_play.answer(rng, prompt)
        gm(line)
        yield turn, prompt, line


def out_of_order(turn, rng):
    """The same turn with its attackers' abilities each called early, in place, or late."""
    lines, late = [], []
    while turn:
        _, prompt, line = turn.pop(0)
        if line in ONE_ROLL and turn:
            call = f"{prompt['player']}: {line} {turn.pop(0)[2]}"
            has_swung = any(key == "attack" and text.isdecimal() for key, text in lines)
            timing = rng.choice(["in place", "late", "in place" if has_swung else "early"])
            if timing == "late" and any(p["key"] == "attack" for _, p, _ in turn):
                late.append(call)
            else:
                lines.insert(0 if timing == "early" else len(lines), ("", call))
            continue
        lines.append((prompt["key"], line))
        if prompt["key"] == "attack" and line.isdecimal():
            lines += [("", call) for call in rng.sample(late, len(late))]
            late = []
    return [line for _, line in lines]


@pytest.mark.parametrize("seed", seeds(3, of=8))
def test_shuffling_each_turns_abilities_gives_the_same_match(gm, seed):
    rng, messy = Random(seed), GM("messy")
    for table in (gm, messy):
        start = table.teams if seed % 2 else table.duel
        start(*Random(seed).sample(BUILDS, 4 if seed % 4 else 2), options="hp=900")
    moved = 0
    for _, turn in groupby(list(in_order(gm, rng)), lambda answer: answer[0]):
        for line in out_of_order(list(turn), rng):
            moved += bool(messy(line).plan.corrected or messy.state["held"])
    for key in ("hp", "prompt", "held"):
        assert messy.state[key] == gm.state[key]
    assert moved and GM("again")(*messy.script).hp == gm.hp
