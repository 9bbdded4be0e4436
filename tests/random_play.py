"""Seeded lines of the table language, for property tests, samples and benchmarks."""

from contextlib import suppress
from random import Random

from companion import Refusal
from companion.engine.parsing.quoting import quoted
from companion.games import CATALOG
from companion.games.duel.rules.content.rulebook import PUBLISHED
from companion.session.open_session import OpenSession

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]
EVENT_TYPES = [entry.model_fields["type"].default for entry in CATALOG.entry_types()]
EVENT_TYPES += ["undo", "redo", "correction", "resume"]
RULEBOOK = PUBLISHED[1]
# Named, so that a game registered by another test does not change what a seed gives.
GAMES = ["well", "poisoned", "duel", "teams"]


def build(rng):
    race = rng.choice(list(RULEBOOK.races.values()))
    role = "" if race.classless else rng.choice(list(RULEBOOK.classes))
    spells = ",".join(rng.sample(list(RULEBOOK.spells), rng.choice([0, 1, 2, 2, 2])))
    return f"{race.id} {role} atk={rng.randint(1, 5)} spells={spells}"


def set_up(rng, game=None, short=True):
    """The lines that start a match under random house rules."""
    kind = CATALOG.games[game or rng.choice(GAMES)]
    names = NAMES[: rng.choice([4, 6]) if kind.teams == "always" else rng.randint(2, 4)]
    options = [
        f"{o.key}={rng.choice(o.values)}"
        for o in kind.options
        if isinstance(o.values, tuple) and o.values
    ]
    if short:
        options.append(
            f"hp={rng.randint(20, 90)}" if kind.characters else f"chips={rng.randint(1, 6)}"
        )
    size = 2 if kind.teams == "always" else 1
    if short and size > 1 and rng.random() < 0.4:
        size = 3  # Three against one, or against three.
    sides = ["+".join(names[i : i + size]) for i in range(0, len(names), size)]
    sides = [" vs ".join(sides)] if size == 3 else sides
    characters = [f"character {name} {build(rng)}" for name in names if kind.characters]
    return [*characters, " ".join(["new", kind.id, *sides, *options])]


def answer(rng, prompt):
    if prompt["offers"] and (not prompt["dice"] or rng.random() < 0.55):
        return quoted(rng.choice(sorted(prompt["offers"])))
    return " ".join(str(rng.randint(1, sides)) for sides in prompt["dice"])


def handful(rng, state):
    """Labelled dice, a die on its own or a routine. It may well be refused."""
    prompt, chance = state["prompt"], rng.random()
    players = [name for side in state.get("hp") or state["chips"] for name in side.split("+")]
    if chance < 0.25 and "hp" in state:
        abilities = rng.sample(prompt["offers"], rng.randint(0, len(prompt["offers"])))
        return f"usual {quoted(prompt['player'])} {' '.join(abilities) or 'none'}"
    if chance < 0.45:
        return f"{rng.choice(['', '', '- '])}{rng.randint(1, 4)}"
    sizes = [4, 4, 6, 8, 10, 12, 20] if "hp" in state else prompt["dice"] or [6]
    dice = [
        f"d{sides} {rng.randint(1, sides)}" for sides in rng.choices(sizes, k=rng.randint(1, 4))
    ]
    if rng.random() < 0.3:
        dice.insert(rng.randrange(len(dice)), f"{quoted(rng.choice(players))}:")
    return " ".join(dice)


def ruling(rng, state):
    """It may well be refused."""
    who = quoted(rng.choice(list(state.get("hp") or state.get("chips") or NAMES)).split("+")[0])
    amount = f"{rng.choice('+-=')}{rng.choice([0, 1, 3, 12, 40])}"
    wait = rng.choice(["spells", "charged", "concealed", "dispelled", "resting", "ward", "soul"])
    either = [f"rename {who} {rng.choice(['Gus', 'Hal', *NAMES])}", "note well played"]
    other = quoted(rng.choice(list(state.get("hp") or state.get("chips") or NAMES)).split("+")[-1])
    either += [
        f"turn {other}",
        "skip",
        f"swap {who} {other}",
        f"join {rng.choice(NAMES)} after {who}",
    ]
    if "hp" in state:
        own = [
            f"adjust {who} hp {amount}",
            f"adjust {who} clear {wait}",
            f"respec {who} {build(rng)}",
        ]
        return rng.choice([*own * 3, *either, f"concede {who}", "end"])
    own = [f"adjust {who} chips {amount}", f"join {rng.choice(NAMES)}", f"leave {who}"]
    own.append(f"faces {who} {' '.join(map(str, rng.sample(range(1, 5), rng.randint(1, 3))))}")
    return rng.choice([*own * 3, *either, "end"])


def correction(rng, session, reach=40):
    entries = session.entries
    number = rng.randint(max(1, entries - reach), max(1, entries))
    before = session.state(number - 1)
    line = answer(rng, before["prompt"]) if before["prompt"] else rng.choice(set_up(rng))
    if before["prompt"] and rng.random() < 0.15:
        line = handful(rng, before)
    elif rng.random() < 0.15:
        line = rng.choice([ruling(rng, before), *set_up(rng)])
    return rng.choice([f"fix {number} {line}"] * 3 + [f"insert {number} {line}", f"drop {number}"])


def ability_call(rng, session):
    """A player of the latest duel, one of their abilities, and faces for its first roll."""
    fighters = session.table.snapshot().match.game.fighters
    player = rng.choice(list(fighters))
    ability = rng.choice(
        [*fighters[player].loadout.abilities.values()] or [RULEBOOK.abilities["ward"]]
    )
    faces = [str(rng.randint(1, sides)) for dice in ability.throws[:1] for sides in dice]
    return quoted(session.table.name_of(player)), " ".join([ability.id, *faces])


def out_of_place(rng, session):
    """An ability that may be early, late, or in a turn that has closed."""
    who, call = ability_call(rng, session)
    return rng.choice([call, f"{who}: {call}", f"{who}: {call}"])


def named_correction(rng, session):
    """A correction that names no entry. It may well be refused."""
    state, now = session.state(), session.table.snapshot()
    if now.match is None or rng.random() < 0.06:
        return f"drop match {rng.randint(1, max(1, now.number))}"
    turn = rng.choice(["", "", f" turn {rng.randint(1, max(1, now.turn))}"])
    if "hp" not in state:
        faces = "".join(str(rng.randint(1, 6)) for _ in range(rng.choice([1, 2, 3, 3, 3])))
        return f"fix {quoted(rng.choice(list(state['chips'])))} {faces}{turn}"
    (who, call), sides = ability_call(rng, session), rng.choice([4, 6, 8, 8, 10, 10, 12, 20])
    change = rng.choice([build(rng), f"atk={rng.randint(1, 5)}", "orc", "spells=dispel"])
    rolls = [
        f"fix {who} d{sides} {rng.randint(1, sides)}{turn}",
        f"fix {who} {call}{turn}",
        f"forgot {who} {call}{turn}",
    ]
    return rng.choice([*rolls * 2, f"fix {who} {change}"])


def next_lines(rng, session):
    """Any step at all. Its lines may well be refused."""
    state, chance = session.state(), rng.random()
    if state["missing"] and chance < 0.8:
        return [f"resume {answer(rng, state['missing'])}"]
    if "scores" in state or (state["prompt"] is None and chance < 0.7):
        return set_up(rng)
    if rng.random() < 0.12:
        return [named_correction(rng, session)]
    if "hp" in state and rng.random() < 0.2:
        return [out_of_place(rng, session)]
    if chance < 0.2:
        return [handful(rng, state)]
    if chance < 0.62:
        return [answer(rng, state["prompt"])]
    if chance < 0.74:
        return [ruling(rng, state)]
    if chance < 0.88 and state["entries"]:
        return [correction(rng, session, rng.choice([3, 10, 60]))]
    return [
        rng.choice(["undo", "undo", "undo 3", "undo turn", "redo", "redo", "redo 2", "rematch"])
    ]


def long_night(path, entries, seed=0):
    """A session of mixed matches at their usual length, with some undos and corrections."""
    rng = Random(seed)
    with OpenSession(path, "defer") as session:

        def lines():
            while session.entries < entries:
                state, chance = session.state(), rng.random()
                if state["prompt"] is None:
                    yield from set_up(rng, short=False)[: entries - state["entries"]]
                elif session.table.snapshot().turn > 150:
                    yield "end"  # As a table would, with builds that cannot finish.
                elif chance < 0.02:
                    yield "undo"
                elif chance < 0.025:
                    with suppress(Refusal):
                        line = correction(rng, session, reach=6)
                        session.preview(session.read(line))
                        yield line
                elif state["prompt"]["usual"]:  # A bare number would go to the routine's die.
                    yield f"usual {quoted(state['prompt']['player'])} none"
                else:
                    yield answer(rng, state["prompt"])

        session.enter_all(lines())
    return path
