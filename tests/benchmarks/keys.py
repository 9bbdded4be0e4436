"""Keys a die: seeded matches with routines, kept on the real screen, typed and with quick keys."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

from textual import events

from companion import Refusal
from companion.engine.entries.answers import Answers
from companion.engine.input.command import Input
from companion.engine.input.items import Dash
from companion.engine.rules.question import PASS
from companion.games import CATALOG
from companion.games.duel.entries.routines import known_abilities
from companion.session.open_session import OpenSession
from companion.tui.app import Companion
from companion.tui.input.partial_answer import PartialAnswer
from tests import random_play
from tests.benchmarks.messy_table import retold

TARGETS = {"well": (1.7, 1.2), "poisoned": (1.7, 1.2), "duel": (2.3, 1.3), "teams": (2.3, 1.3)}
MESSY_TARGETS = (3.0, 2.0)
MOST_ENTRIES = 120
PICKS_AFRESH = 0.3
# How often a table that strays passes over a routine's ability, and uses one outside it.
SKIPS, STRAYS = 0.1, 0.05


def set_up(session, game, rng):
    """Each routine is all of the character's abilities that roll a die."""
    kind = CATALOG.games[game]
    names = random_play.NAMES[: 2 if game == "duel" else 4]
    if kind.characters:
        session.enter_all(f"character {name} {random_play.build(rng)}" for name in names)
    sides = [
        "+".join(names[i : i + (2 if kind.teams == "always" else 1)])
        for i in range(0, len(names), (2 if kind.teams == "always" else 1))
    ]
    session.enter(" ".join(["new", game, *sides]))
    for player, name in session.table.players().items() if kind.characters else ():
        known = known_abilities(session.table.snapshot(), player)
        if routine := [id for id, ability in known.items() if ability.throws]:
            session.enter(" ".join(["usual", name, *routine]))


def decide(rng, board, last_pick, strays):
    """What the table does next: an offer's id, or how many steps it skips and the faces thrown."""
    ids = [offer.id for offer in board.offers]
    if not board.dice and PASS not in ids:
        return last_pick if last_pick and rng.random() > PICKS_AFRESH else rng.choice(ids)
    outside = [id for id in ids if id != PASS and all(step.offer != id for step in board.steps)]
    if strays and outside and rng.random() < STRAYS:
        return rng.choice(outside)
    for skipped, step in enumerate(board.steps):
        if not (strays and step.offer) or rng.random() > SKIPS:
            return skipped, step.dice[0], [rng.randint(1, sides) for sides in step.dice]
    return PASS


def picks(session, line, offer):
    try:
        return session.preview(session.read(line)).event.given[0].word == offer
    except Refusal:
        return False


def typed_keys(move, session, last_pick):
    if move in (PASS, last_pick):
        return "\n"
    if isinstance(move, str):
        word = next(
            offer.word.lower() for offer in session.table.board().offers if offer.id == move
        )
        starts = (word[:length] for length in range(1, len(word) + 1))
        return next(start for start in starts if picks(session, start, move)) + "\n"
    skipped, sides, faces = move
    digits = ["0" if face == sides == 10 else str(face) for face in faces]
    return "- " * skipped + ("" if sides <= 10 else " ").join(digits) + "\n"


def face_keys(sides, faces):
    keys = ""
    for face in faces:
        waits = sides > 10 and face * 10 <= sides
        keys += "0" if face == sides == 10 else f"{face}\n" if waits else str(face)
    return keys


def quick_keys(move, session, last_pick):
    board = session.table.board()
    if move in (PASS, last_pick):
        return "\n"
    if isinstance(move, str):
        ids = [offer.id for offer in board.offers]
        place = ids.index(move) + 1
        return f"+{place}" if board.dice or PASS in ids else str(place)
    skipped, sides, faces = move
    keys = "-" * skipped + face_keys(sides, faces)
    in_doubt = session.hints.doubt_about(PartialAnswer(passed=skipped).step(board), faces[0])
    return keys + "\n" if in_doubt else keys


def tidy_keys(session, rng, keys_for, strays):
    """The keys of each entry, for a table that calls its dice in order."""
    while not (board := session.table.board()).over and session.entries < MOST_ENTRIES:
        last_pick = session.hints.last_pick()
        yield keys_for(decide(rng, board, last_pick, strays), session, last_pick)


def play_in_order(session, rng):
    """What a straying table would play, entered without the screen."""
    while not (board := session.table.board()).over and (
        session.entries < MOST_ENTRIES or session.table.snapshot().match.answered
    ):
        move = decide(rng, board, session.hints.last_pick(), strays=True)
        items = [move] if isinstance(move, str) else [*[Dash()] * move[0], *move[2]]
        session.submit(Input.of(*items))


def moves_in_place(call, session):
    """The moves that make a call in its place, through the routine where that has it."""
    answers = list(call.answers)
    while answers:
        answer, steps = answers.pop(0), [step.offer for step in session.table.board().steps]
        if answer.word and not (answer.word in steps and answers and answers[0].faces):
            yield answer.word
        else:
            roll = answers.pop(0) if answer.word else answer
            yield steps.index(answer.word), roll.dice[0], roll.faces


def outcome(session, line):
    with suppress(Refusal):
        return session.preview(session.read(line)).event


def line_out_of_place(how, call, session):
    """The line for a slip, with words cut short, and no name or turn unless needed."""
    first, name = call.first, session.table.name_of(call.first.player)
    if how == "early":
        return f"d8 {first.faces[0]}"
    if how == "fix":
        lines = [f"fix {who} d{first.dice[0]} {first.faces[0]}" for who in (name[0], name)]
    else:
        rest = [a.word or " ".join(map(str, a.faces)) for a in call.answers[1:]]
        starts = [first.word[:length] for length in range(1, len(first.word) + 1)]
        leads = ([], [f"{name[0]}:"], [f"{name}:"], ["forgot", name[0]], ["forgot", name])
        lines = [" ".join([*lead, start, *rest]) for lead in leads for start in starts]
    lines.append(f"{lines[-1]} turn {call.turn}")
    meant = session.preview(session.read(lines[-1])).event
    return next(line for line in sorted(lines, key=len) if outcome(session, line) == meant)


def late_quick_keys(call, session):
    """The number of a late ability and its dice, where it has a number and only rolls dice."""
    board, first, rolls = session.table.board(), call.first, call.answers[1:]
    own = [offer.id for offer in board.offers]
    late = [one for one in session.hints.late_offers() if one.offer.id not in own]
    for place, one in enumerate(late, len(own) + 1):
        is_meant = (one.player, one.id) == (first.player, first.word)
        if is_meant and place < 10 and all(roll.faces for roll in rolls):
            dice = "".join(face_keys(roll.dice[0], roll.faces) for roll in rolls)
            return f"+{place}{dice}" if board.dice or PASS in own else f"{place}{dice}"
    return ""


def messy_keys(session, told, keys_for):
    for how, call in told:
        if how == "in place":
            for move in moves_in_place(call, session):
                yield keys_for(move, session, session.hints.last_pick())
        elif how == "late" and keys_for is quick_keys and (keys := late_quick_keys(call, session)):
            yield keys
        else:
            yield line_out_of_place(how, call, session) + "\n"


async def press(session, quick, steps):
    """Press each step's keys on the real screen, where none may be refused. Returns how many."""
    app, pressed = Companion(session), 0
    app.settings.quick, app.settings.odds = quick, False
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        for keys in steps:
            before = session.history.seq
            for key in keys:
                app.post_message(events.Key("enter" if key == "\n" else key, key))
            async with asyncio.timeout(30):
                while session.history.seq == before:
                    assert not (notice := app.screen.controller.notice).refused, (keys, notice)
                    await asyncio.sleep(0.001)
            pressed += len(keys)
    return pressed


def dice_played(session):
    """Each face that answered a question, with whose roll it was and what for."""
    entries = [one.entry for one in session.table.snapshots() if isinstance(one.entry, Answers)]
    given = [answer for entry in entries for answer in entry.given]
    return Counter((a.player, a.key, a.ability, face) for a in given for face in a.faces)


def ending(session):
    return {key: value for key, value in session.state().items() if key != "entries"}


def keep_match(folder, game, seed, quick, table):
    """The keys pressed, the dice that they entered, the slips made, and the state at the end."""
    rng, keys_for, told = Random(seed), quick_keys if quick else typed_keys, []
    name = f"{game} {table} {quick} {seed}"
    with (
        OpenSession(folder / f"{name}.db", "create") as session,
        OpenSession(folder / f"{name} in order.db", "create") as in_order,
    ):
        set_up(session, game, rng)
        steps = tidy_keys(session, rng, keys_for, strays=table == "straying")
        if table == "messy":
            set_up(in_order, game, Random(seed))
            play_in_order(in_order, rng)
            told = list(retold(in_order, session.entries, rng))
            steps = messy_keys(session, told, keys_for)
        pressed = asyncio.run(press(session, quick, steps))
        if table == "messy":
            # Each die was keyed once, so one that is missing here would have to be typed twice.
            assert dice_played(session) == dice_played(in_order), name
            assert ending(session) == ending(in_order), name
        slips = Counter(how for how, _ in told if how != "in place")
        return pressed, dice_played(session).total(), slips, session.state()


def count_keys(folder, game, table):
    seeds, states = range(8 if CATALOG.games[game].characters else 4), []
    targets = MESSY_TARGETS if table == "messy" else TARGETS[game]
    for mode, target in zip(("typed", "quick"), targets, strict=True):
        matches = [keep_match(folder, game, seed, mode == "quick", table) for seed in seeds]
        pressed, dice, slips, ends = zip(*matches, strict=True)
        states.append(ends)
        made = [f"{n} {how}" for how, n in sorted(sum(slips, Counter()).items())]
        title = ", ".join([game, table, *made, mode])
        figures = f"{sum(pressed):,} keys | {sum(dice):,} dice | {sum(pressed) / sum(dice):.2f}"
        print(f"| Keys a die, {title} | {figures} | {target} |", flush=True)
    assert states[0] == states[1], "Typed and quick keys kept different matches"


def run(_, folder):
    for game in TARGETS:
        for table in ("tidy", "straying", "messy") if CATALOG.games[game].characters else ("tidy",):
            count_keys(folder, game, table)
