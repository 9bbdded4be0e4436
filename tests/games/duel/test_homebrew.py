"""`define`: a table's own races, classes, spells and skills."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Refusal
from companion.engine.views.json_state import prompt_of
from companion.engine.views.log_lines import lines_of
from companion.engine.views.table import board_of
from companion.games.duel.prose.homebrew_text import define_line, definition_of
from companion.games.duel.rules.content.rulebook import PUBLISHED
from companion.language.reader import read_entry
from companion.reports.layout import text_of
from companion.reports.odds.forecast import Forecast
from tests import random_play
from tests.gm import DUMMY, GM

KNIGHT = [
    "define spell frostbite when=attack die=6 needs=4 bonus=5",
    "define skill shield-wall when=defend die=4 wait=1 guard=roll*2",
    "define skill second-wind when=react die=20 needs=12 gain=taken/2",
    "define class knight skills=shield-wall,second-wind",
    "define race gnome atk=-1 def=+2",
]


def helped(gm, word):
    return text_of(gm.session.hints.help(word), 500)


def test_defined_things_are_full_citizens(gm):
    gm(*KNIGHT).duel("orc ranger atk=3 spells=frost", "gnome knight atk=3")("usual Ann Frostbite")
    assert gm.session.table.odds().chances["frostbite"] == "50%"
    assert gm.session.hints.completions("fro") == ["frostbite "]
    # 10 × 5 against 2 × 4 and the wall's 6, plus 5.
    assert gm("4 10", "d4 3 d8 2 Shield Wall").hp == [100, 59]
    assert "against 2 × 4 + 6 = 14" in gm.said
    assert gm("second 12").restart().hp == [100, 79]
    assert "d6, works on 4+, when attacking. Adds 5 to the damage." in helped(gm, "frostbite")
    assert "**Gnome** (race): Atk −1, Def +2." in gm.markdown
    assert gm.script[:5] == KNIGHT and GM("again")(*gm.script).state == gm.state
    forecast = Forecast(gm.session.table.simulation(), 20)
    forecast.run(60)
    assert forecast.chance("ann") + forecast.chance("bob") == pytest.approx(1)


def test_a_match_keeps_the_definitions_that_it_began_with(gm):
    gm.duel("elf lich-lord atk=3")("define skill ultimate-evil when=attack cost=10 damage=15")
    assert gm("evil").restart().hp == [90, 75]
    assert gm("rematch", "6 1", "evil").hp == [90, 85]
    gm("define race gnome", "character Cat gnome thief atk=1", "1 8")
    gm.refuses("respec Ann gnome thief atk=1", "defined after this match began")
    gm.refuses("join Cat", "defined after this match began")


def test_a_correction_to_a_definition_reaches_its_matches(gm):
    gm(*KNIGHT).duel("orc wizard atk=3")("frostbite 6 1 8")
    assert gm(f"fix 1 {KNIGHT[0]}0").hp == [100, 50]
    gm.refuses("drop 2", r"entry 4 \(define class knight.*invalid")


def test_a_definition_replaces_all_of_a_published_one(gm):
    gm("define race vampyre atk=1", "define race troll", "define class battle-mage skills=volley")
    assert gm.duel("vampyre battle-mage atk=3", "troll atk=5").offers == {"volley"}
    assert gm.hp == [100, 100]


@pytest.mark.parametrize("id", [id for id, a in PUBLISHED[1].abilities.items() if a.definition])
def test_help_shows_a_line_that_defines_the_published_ability(gm, id):
    line = define_line(definition_of(id, PUBLISHED[1]))
    assert line in helped(gm, id)
    assert gm(line).plan.event.definition == PUBLISHED[1].abilities[id].definition


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("potion x", "not a kind of homebrew"),
        ("spell", "identifier is missing"),
        ("spell ice bolt when=attack bonus=1", "join its words with hyphens"),
        ("spell 9x when=attack bonus=1", "takes a letter"),
        (f"race {'x' * 31}", "30 at most"),
        *(
            (f"race {word}", "cannot be an identifier")
            for word in ("pass", "d20", "undo", "turn", "charged")
        ),
        ("race volley", "already a skill"),
        ("spell volley when=attack bonus=1", "already a skill"),
        ("race gnome atk=10", "atk=10 will not do: it takes -9 to 9"),
        ("race gnome hp=3", "not a key of a race"),
        ("race elf class=no", "never changes whether it has a class"),
        ("class knight skills=flameburst", "skills=flameburst will not do"),
        ("class knight skills=ward,heal,volley,all-in,exorcism", "up to 4"),
        ("class knight spells=dispel", "spells=dispel will not do: it takes all"),
        ("spell x bonus=1", "when= is missing"),
        ("spell x when=attack,react gain=1", "when=attack,react will not do"),
        ("spell x when=attack", "needs an effect"),
        ("spell x when=attack die=7 bonus=1", "die=7 will not do"),
        ("spell x when=attack needs=3 bonus=1", "needs= requires a die"),
        ("spell x when=attack die=4 needs=5 bonus=1", "takes 1 to 4"),
        ("spell x when=attack bonus=roll", "requires a die"),
        ("spell x when=attack die=4 bonus=roll/0", "divisor at least 1"),
        ("spell x when=attack bonus=1000", "at most 999"),
        ("spell x when=attack bonus=1 2", "bonus=1 2 will not do"),
        ("spell x when=attack die=4 bonus=roll*2+1", "bonus=roll"),
        ("spell x when=attack bonus=2**9", "will not do"),
        ("spell x when=attack gain=taken/2", "only with when=react"),
        ("spell x when=attack,defend bonus=1", "only with when=attack"),
        ("spell x when=attack guard=1", "only with when=defend"),
        ("spell x when=attack cost=roll", "cost=roll will not do"),
    ],
)
def test_a_bad_definition_is_refused_with_its_key(gm, line, cause):
    gm.refuses(f"define {line}", cause)


def test_a_session_takes_200_definitions(gm):
    gm.session.enter_all(f"define race r{number}" for number in range(200))
    gm("define race r0 atk=1").refuses("define race another", "limit is 200")


AMOUNTS = st.sampled_from(
    ["0", "1", "7", "999", "roll", "roll+3", "roll*9", "roll/3", "taken/2", "x"]
)
KEYS = st.fixed_dictionaries(
    {"when": st.sampled_from(["attack", "defend", "attack,defend", "react"])},
    optional={"die": st.sampled_from([4, 8, 10, 20, "2d6"]), "stun": st.just("yes")}
    | dict.fromkeys(("needs", "turns", "uses", "atk", "foe-def"), st.integers(0, 5))
    | dict.fromkeys(("cost", "wait", "gain", "damage", "bonus", "guard"), AMOUNTS)
    | dict.fromkeys(("poison", "regen"), AMOUNTS),
).map(lambda keys: " ".join(f"{key}={value}" for key, value in list(keys.items())[:4]))
IDS = st.sampled_from(["zap", "лёд", "ward", "dispel", "heal", "dark-shroud", "d4", "x-"])
LINES = st.builds("define {} {} {}".format, st.sampled_from(["spell", "skill"]), IDS, KEYS)


@pytest.mark.slow
@pytest.mark.long
def test_any_definitions_are_refused_or_can_be_played(gm):
    empty = gm.session.table.snapshot()

    @settings(max_examples=150)
    @given(st.lists(LINES, min_size=6, max_size=12), st.integers(0, 999))
    def tried(lines, seed):
        now, rng, skills = empty, Random(seed), {"ward"}
        for line in lines:
            with suppress(Refusal):
                now = now.after(read_entry(line, now))
                skills |= {line.split()[2]} if " skill " in line else set()
        *_, new = random_play.set_up(rng, "duel")
        cast = [
            f"character {name} elf {rng.choice(['own', 'battle-mage'])} atk=3"
            for name in random_play.NAMES
        ]
        for line in (
            f"define class own spells=all skills={','.join(sorted(skills)[:4])}",
            *cast,
            new,
        ):
            now = now.after(read_entry(line, now))
        in_turn = 0
        for _ in range(80):
            if prompt := prompt_of(now):
                turn, now = (
                    now.checkpoint.serial,
                    now.after(read_entry(random_play.answer(rng, prompt), now)),
                )
                in_turn = in_turn + 1 if now.checkpoint.serial == turn else 0
                assert in_turn < 60 and board_of(now, str).seats and lines_of(now, str)
                assert now.info.spec.odds(now.match)

    tried()


def test_points(gm):
    gm.duel("orc thief atk=7 points=8", f"{DUMMY} points=2")
    assert (gm("5 3").hp, gm.script[0]) == ([100, 61], "character Ann orc thief atk=7 points=8")
    gm.refuses(f"character Cat {DUMMY} points=1", "share 1 point")
    gm.refuses(f"character Cat {DUMMY} points=21", "1 to 20")
