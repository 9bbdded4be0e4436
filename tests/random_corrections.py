"""Random corrections to random matches, each resumed to its end, for tests and benchmarks."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from companion import Refusal
from companion.engine.corrections.trace import trace
from companion.engine.entries.answers import Answers
from companion.engine.rules.hand import HeldDie
from tests import random_play


class Resumed(NamedTuple):
    # The rolls of each later turn, before and after, and those given for missing questions.
    before: list[Counter]
    after: list[Counter]
    given: Counter
    # How many rolls the correction alone set aside, and how many questions resuming asked.
    set_aside: int
    questions: int

    @property
    def lost(self):
        return sum(self.before, Counter()) + self.given - sum(self.after, Counter())

    @property
    def invented(self):
        return sum(self.after, Counter()) - sum(self.before, Counter()) - self.given


def play(rng, session, game, steps=70):
    """A match with held dice, routines, rulings and notes."""
    for line in random_play.set_up(rng, game, short=False):
        session.enter(line)
    for _ in range(steps):
        state, chance = session.state(), rng.random()
        if state["prompt"] is None:
            return
        line = random_play.answer(rng, state["prompt"])
        if chance < 0.2:
            line = (random_play.handful if chance < 0.14 else random_play.ruling)(rng, state)
        if not line.startswith(("end", "rename")):
            with suppress(Refusal):
                session.enter(line)


def correction(rng, session):
    """To a die, a build, the seats or initiative."""
    number = rng.randint(1, min(session.entries, rng.choice([9, 999, 999])))
    line, prompt = session.steps.spelled(number), session.state(number - 1)["prompt"]
    words = line.split()
    if words[0] == "character":
        return f"fix {number} character {words[1]} {random_play.build(rng)}"
    if words[0] == "new":
        seats = [word for word in words[2:] if "=" not in word]
        options = words[2 + len(seats) :]
        return f"fix {number} new {words[1]} {' '.join(rng.sample(seats, len(seats)) + options)}"
    if re.search(r"\bd\d+ \d", line):
        again = re.sub(r"\bd(\d+) \d+", lambda d: f"d{d[1]} {rng.randint(1, int(d[1]))}", line)
        return f"fix {number} {again}"
    faces = " ".join(str(rng.randint(1, sides)) for sides in prompt["dice"]) if prompt else ""
    return f"fix {number} {faces}" if faces and words[0].isdecimal() else None


def rolls_of(move, personal):
    """The faces that a move typed, each with its die and, in a duel, its owner."""
    owner = move.player if personal else ""
    if isinstance(move, HeldDie):
        return [(owner, move.die, move.face)]
    return [] if move.from_hand else [(owner, move.dice[0], face) for face in move.faces]


def rolls_by_turn(session, first):
    turns = {}
    for number in range(first, session.entries + 1):
        entry, before = session.table.snapshot(number).entry, session.table.snapshot(number - 1)
        for played in trace(entry, before) if isinstance(entry, Answers) else ():
            rolls = rolls_of(played.move, before.info.spec.personal_answers)
            turns.setdefault(played.turn, Counter()).update(rolls)
    return [rolls for rolls in turns.values() if rolls]


def correct_and_resume(rng, session, line):
    """Enter the correction, and resume it with made-up answers until nothing waits."""
    later = int(line.split()[1]) + 1
    before, questions = rolls_by_turn(session, later), 0
    session.enter(line)
    kept = rolls_by_turn(session, later)
    while prompt := session.state()["missing"]:
        dice = " ".join(f"d{sides} {rng.randint(1, sides)}" for sides in prompt["dice"])
        answer = "pass" if "pass" in prompt["offers"] else dice or random_play.answer(rng, prompt)
        session.enter(f"resume {answer}")
        questions += 1
    personal = session.table.snapshot().info.spec.personal_answers
    resumes = filter(None, session.history.timeline.last_correction.resumes)
    given = Counter(
        r for entry in resumes for move in entry.answers for r in rolls_of(move, personal)
    )
    set_aside = sum(map(Counter.total, before)) - sum(map(Counter.total, kept))
    return Resumed(before, rolls_by_turn(session, later), given, set_aside, questions)


def corrections(rng, session, tries):
    """Each correction's line and outcome, and the state before it. The caller undoes it."""
    for _ in range(tries):
        line, state = correction(rng, session), session.state()
        if line:
            try:
                session.preview(session.read(line))
            except Refusal:
                continue
            yield line, correct_and_resume(rng, session, line), state
