"""Retells a match that was played in order, as a table that makes slips would call it."""

from itertools import groupby

from msgspec import Struct

from companion.engine.rules.moves import StoredAnswer

# How often an ability is late, a d8 is early, and a turn has a die that is corrected afterwards.
LATE, EARLY, MISREAD = 0.1, 0.1, 0.05


class Call(Struct, frozen=True):
    """One answer, or an ability with all of its own answers. `number` is its first entry."""

    turn: int
    number: int
    answers: list[StoredAnswer]

    @property
    def first(self):
        return self.answers[0]

    @property
    def is_phase_die(self):
        return self.first.key in ("attack", "defend") and bool(self.first.faces)


def calls_of(session, start):
    """Those made after entry `start`."""
    calls = []
    for number in range(start + 1, session.entries + 1):
        turn = session.table.snapshot(number - 1).turn
        for answer in session.table.snapshot(number).entry.given:
            if calls and answer.ability and answer.ability == calls[-1].first.word:
                calls[-1].answers.append(answer)
            else:
                calls.append(Call(turn, number, [answer]))
    return calls


def out_of_order(calls, rng):
    """One turn's calls, each with how it is made: "in place", "early" or "late"."""
    told = []
    for _, group in groupby(calls, lambda call: (call.first.key, call.first.player)):
        *abilities, die = phase = list(group)
        if not die.is_phase_die:
            told += [("in place", call) for call in phase]
            continue
        swing = next((n for n in reversed(range(len(told))) if told[n][1].is_phase_die), None)
        after_d10 = swing is not None and told[swing][1].first.key == "attack"
        if die.first.key == "defend" and after_d10 and rng.random() < EARLY:
            # The held d8 closes the defence at once, which makes its abilities late.
            told.insert(swing, ("early", die))
            told += [("late", call) for call in abilities]
            continue
        late = [call for call in abilities if rng.random() < LATE]
        told += [("in place", call) for call in phase if call not in late]
        told += [("late", call) for call in late]
    return told


def misread(session, calls, rng):
    """A d10 or d8 of the turn, and a wrong face for it with which the later answers still fit."""
    latest = {(c.first.player, c.first.dice): c for c in calls if c.first.faces}
    slips = [
        (call, face)
        for call in latest.values()
        for face in range(1, call.first.dice[0] + 1)
        if call.is_phase_die and (face,) != call.first.faces
    ]
    for call, face in rng.sample(slips, len(slips)):
        fix = session.read(f"fix {call.number} exactly {face}")
        if not session.preview(fix).corrected.set_aside:
            return call, face
    return None, 0


def retold(session, start, rng):
    """Each call with how it is made. A die that was misread comes again later, as a "fix"."""
    fixes = []
    for turn, group in groupby(calls_of(session, start), lambda call: call.turn):
        calls = list(group)
        slip, face = misread(session, calls, rng) if rng.random() < MISREAD else (None, 0)
        for how, call in out_of_order(calls, rng):
            if call is slip:
                fixes.append((turn + rng.randint(1, 3), call))
                wrong = call.first.model_copy(update={"faces": (face,)})
                yield how, Call(turn, call.number, [wrong])
            else:
                yield how, call
        yield from (("fix", call) for due, call in fixes if due <= turn)
        fixes = [(due, call) for due, call in fixes if due > turn]
    yield from (("fix", call) for _, call in fixes)
