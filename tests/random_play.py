"""Seeded lines of the table language, for property tests, samples and benchmarks."""

from contextlib import suppress
from random import Random

from companion import Refusal
from companion.rules.duel.classes import CLASSES
from companion.rules.duel.races import RACES
from companion.rules.duel.spells import SPELLS
from companion.rules.games import GAMES
from companion.story.phrase import quoted
from companion.table.table import Table

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]


def build(rng):
    race = rng.choice(list(RACES.values()))
    role = "" if race.classless else rng.choice(list(CLASSES))
    spells = ",".join(rng.sample(list(SPELLS), rng.choice([0, 1, 2, 2, 2])))
    return f"{race.id} {role} atk={rng.randint(1, 5)} spells={spells}"


def set_up(rng, game=None, short=True):
    """The lines that start a match under random house rules."""
    kind = GAMES[game or rng.choice(list(GAMES))]
    names = NAMES[: rng.choice([4, 6]) if kind.side_size == 2 else rng.randint(2, 4)]
    options = [
        f"{o.key}={rng.choice(o.values)}"
        for o in kind.options
        if isinstance(o.values, tuple) and o.values
    ]
    if short:
        options.append(
            f"hp={rng.randint(20, 90)}" if kind.characters else f"chips={rng.randint(1, 6)}"
        )
    size = kind.side_size
    sides = ["+".join(names[i : i + size]) for i in range(0, len(names), size)]
    characters = [f"character {name} {build(rng)}" for name in names if kind.characters]
    return [*characters, " ".join(["new", kind.id, *sides, *options])]


def answer(rng, prompt):
    if prompt["offers"] and (not prompt["dice"] or rng.random() < 0.55):
        return quoted(rng.choice(sorted(prompt["offers"])))
    return " ".join(str(rng.randint(1, sides)) for sides in prompt["dice"])


def ruling(rng, state):
    """It may well be refused."""
    who = quoted(rng.choice(list(state.get("hp") or state.get("chips") or NAMES)).split("+")[0])
    amount = f"{rng.choice('+-=')}{rng.choice([0, 1, 3, 12, 40])}"
    wait = rng.choice(["spells", "charged", "concealed", "dispelled", "resting", "ward", "soul"])
    either = [f"rename {who} {rng.choice(['Gus', 'Hal', *NAMES])}", "note well played"]
    if "hp" in state:
        own = [
            f"adjust {who} hp {amount}",
            f"adjust {who} clear {wait}",
            f"respec {who} {build(rng)}",
        ]
        return rng.choice([*own * 3, *either, f"concede {who}", "end"])
    own = [f"adjust {who} chips {amount}", f"join {rng.choice(NAMES)}", f"leave {who}"]
    return rng.choice([*own * 3, *either, "end"])


def correction(rng, ledger, reach=40):
    entries = len(ledger.history)
    number = rng.randint(max(1, entries - reach), max(1, entries))
    before = ledger.state(number - 1)
    line = answer(rng, before["prompt"]) if before["prompt"] else rng.choice(set_up(rng))
    if rng.random() < 0.15:
        line = rng.choice([ruling(rng, before), *set_up(rng)])
    return rng.choice([f"fix {number} {line}"] * 3 + [f"insert {number} {line}", f"drop {number}"])


def long_night(path, entries, seed=0):
    """A session of mixed matches at their usual length, with some undos and corrections."""
    rng = Random(seed)
    with Table(path, "defer") as table:

        def lines():
            while len(table.ledger.history) < entries:
                state, chance = table.ledger.state(), rng.random()
                if state["prompt"] is None:
                    yield from set_up(rng, short=False)[: entries - state["entries"]]
                elif table.ledger.frames[-1].turn > 150:
                    yield "end"  # As a table would, with builds that cannot finish.
                elif chance < 0.02:
                    yield "undo"
                elif chance < 0.025:
                    with suppress(Refusal):
                        line = correction(rng, table.ledger, reach=6)
                        table.preview(line)
                        yield line
                else:
                    yield answer(rng, state["prompt"])

        table.enter_all(lines(), lambda _: None)
    return path
