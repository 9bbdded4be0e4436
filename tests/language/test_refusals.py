"""Each refusal names its cause and stores nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Refusal
from companion.engine.commands import Help
from companion.games.duel.rules.content.rulebook import PUBLISHED
from tests.gm import COMMANDS, DUMMY


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("4 7 2", "7 is not on a d6: Ann's throw takes 1 to 6"),
        ("4 4", "2 dice: Ann's throw takes 3"),
        ("44 2", "44 is not on a d6"),
        ("4421", "4421 is 4 dice"),
        ("442 1", "1 die: Bob's throw takes 3"),
        ("-1 2 3", "-1 is not on a d6"),
        ("banana", "“banana” does not fit. Ann's throw takes 3d6"),
        ("udno", "did you mean undo"),
        ("new", "The game is missing"),
        ("new chess Ann Bob", "not a game: choose well"),
        ("new well Ann", "at least 2 players"),
        ("new well Ann ANN", "Ann is named twice"),
        ("new well A B C D E F G", "A d6 seats 2 to 6 players, not 7"),
        ("new well Ann Bob die=7", "6, 4, 8 or 10"),
        ("new well Ann Bob chips=0", "1 to 999"),
        ("new well Ann Bob chip=3", "did you mean chips="),
        ("new well Ann Bob hp=3", "not an option of well"),
        ("new well Ann Bob chips=3 chips=4", "given twice"),
        ("new well Ann Bob first=Cat", "not one of the players"),
        ("new well Ann 12", "reads as a number"),
        ("new well Ann Undo", "it is a command"),
        ("new well Ann B+C", r"holds \+"),
        ('new well Ann "B=C"', "holds ="),
        ('new well Ann ""', "cannot be empty"),
        ('new well Ann "Bob', "quote is not closed"),
        ("new well Ann B\x1b[2J", "control character"),
        (f"new well Ann {'x' * 41}", "at most 40"),
        (f"new duel {' '.join(f'p{n}' for n in range(33))}", "at most 32"),
        ("new duel Ann Bob", "Ann has no character"),
        ("note", "empty"),
        (f"note {'x' * 9996}", "limit is 10,000"),
        ("9" * 9000, "9000 dice"),
        ("end Ann", "one word too many"),
        ("undo 2", "Only 1 step to undo"),
        ("undo 0", "not a number of steps"),
        ("redo", "nothing to redo"),
        ("fix 2 442", "no entry 2"),
        ("fix 1 undo", "takes an entry"),
        ("concede Ann", "Nobody concedes in this game"),
        ("adjust Ann hp +1", "chips, not HP"),
        ("adjust Ann chips 3", "not an amount"),
        ("adjust Zed chips +3", "not in this match"),
        ("leave Ann", "at least 2 players"),
        ("join ann", "already has a seat"),
        ("rename Ann bob", "both sat in match 1"),
        ("character Ann troll wizard atk=3", "A Troll has no class"),
        ("character Ann elf atk=3", "An Elf needs a class"),
        ("character Ann elf thief atk=6", "share 5 points"),
        ("character Ann elf thief atk=3 def=3", "add up to 5 points, not 6"),
        ("character Ann elf thief", "how the 5 points are split"),
        ("character Ann elf thief atk=3 spells=fl,dis,sheer", "at most two spells"),
        ("character Ann elf thief atk=3 spells=fl,fl", "must be different"),
        ("character Ann vampire thief atk=3", "did you mean vampyre"),
    ],
    ids=lambda value: value[:30],
)
def test_in_the_well(gm, line, cause):
    gm("new well Ann Bob").refuses(line, cause)


def test_with_no_match_and_after_one(gm):
    gm.refuses("442", "No match is running").refuses("rematch", "no match to repeat")
    gm("new well Ann Bob chips=1 games=1").refuses("111 222", "ends before “222”")
    gm("111").refuses("222", "The match is over").refuses("end", "The match is over")


def test_an_odd_team(gm):
    gm.seat(DUMMY, DUMMY, DUMMY)
    gm.refuses("new teams Ann Bob Cat", "with vs").refuses("new teams Ann+Bob", "2 teams")


def test_an_impossible_face_at_every_question(gm):
    gm.seat("lycan lich-lord atk=3", "human battle-mage atk=3")
    gm("new duel Ann Bob").refuses("52", "52 is not on a d6: Ann's initiative")
    steps = [
        ("5 2", "13 is not on a d12: Ann's race roll"),
        ("1 undead", "11 is not on a d10: Ann's attack"),
        ("1 1 dispel", "5 is not on a d4: Bob's Dispel"),
        ("1", "5 is not on a d4: Bob's re-roll"),
        ("1", "9 is not on a d8: Bob's defence takes 1 to 8"),
        ("1", "9 is not on a d8: Bob's re-roll"),
    ]
    for line, cause in steps:
        gm(line).refuses(cause.split()[0], cause)


def test_an_ability_out_of_its_place(gm):
    gm.duel("elf wizard atk=3").refuses("ward", "only after being attacked")
    gm.refuses("volley", "Ann does not know Volley of Arrows")


ABILITIES = PUBLISHED[1].abilities
WORDS = [*COMMANDS, *ABILITIES, *"Ann Bob well duel hp chips clear turn pass elf thief".split()]  # noqa: SIM905
SIGNS = [
    "'",
    ":",
    "d4",
    "1d20",
    "(",
    "nat",
    "4-4",
    "vs",
    "Ann:",
    "٤",
    "atk=3",
    "spells=",
    "hp=",
    "+",
    "=",
    "-",
    '"',
    "“",
    "#",
    ",",
    "{}",
    "0",
    "1",
    "3",
    "442",
]
LINES = st.lists(st.sampled_from(WORDS + SIGNS) | st.text(max_size=4), max_size=7).map(" ".join)


@pytest.mark.parametrize("game", ["none", "poisoned", "duel"])
def test_any_line_is_accepted_or_cleanly_refused(gm, game):
    if game == "duel":
        gm.duel("elf battle-mage atk=3", "human thief atk=2")("fl 4 7")("undo")
    elif game != "none":
        gm("new poisoned Ann Bob Cat", "125")

    @settings(max_examples=400)
    @given(st.sampled_from(["", *COMMANDS, "fix 1", "adjust Ann", "new well"]), LINES | st.text())
    def tried(start, rest):
        line = f"{start} {rest}"
        assert all(isinstance(found, str) for found in gm.session.hints.completions(line))
        try:
            command = gm.session.read(line)
            if isinstance(command, Help):
                gm.session.hints.help(command.word)
            plan = None if isinstance(command, Help | None) else gm.session.preview(command)
        except Refusal as refusal:
            assert str(refusal) and not any(ord(letter) < 32 for letter in str(refusal))
        else:
            assert plan is None or gm.session.history.seal(plan).digest

    tried()
