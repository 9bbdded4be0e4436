"""Keys a die: seeded matches with routines, kept on the real screen, typed and with quick keys."""

import asyncio
from random import Random

from textual import events

from companion import Refusal
from companion.engine.rules.question import PASS
from companion.games import CATALOG
from companion.games.duel.entries.routines import known_abilities
from companion.session.open_session import OpenSession
from companion.tui.app import Companion
from companion.tui.input.partial_answer import PartialAnswer
from tests import random_play

TARGETS = {"well": (1.7, 1.2), "poisoned": (1.7, 1.2), "duel": (2.3, 1.3), "teams": (2.3, 1.3)}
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
    sides = ["+".join(names[i : i + kind.side_size]) for i in range(0, len(names), kind.side_size)]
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


def quick_keys(move, session, last_pick):
    board = session.table.board()
    if move in (PASS, last_pick):
        return "\n"
    if isinstance(move, str):
        ids = [offer.id for offer in board.offers]
        place = ids.index(move) + 1
        return f"+{place}" if board.dice or PASS in ids else str(place)
    skipped, sides, faces = move
    keys = "-" * skipped
    for face in faces:
        waits = sides > 10 and face * 10 <= sides
        keys += "0" if face == sides == 10 else f"{face}\n" if waits else str(face)
    in_doubt = session.hints.doubt_about(PartialAnswer(passed=skipped).step(board), board)
    return keys + "\n" if in_doubt else keys


async def keep_match(path, game, seed, quick, strays=False):
    """The keys pressed, the dice that they entered, and the state that they led to."""
    rng, session, pressed, dice = Random(seed), OpenSession(path, "create"), 0, 0
    set_up(session, game, rng)
    app = Companion(session)
    app.settings.quick, app.settings.odds = quick, False
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        while not (board := session.table.board()).over and session.entries < MOST_ENTRIES:
            last_pick, before = session.hints.last_pick(), session.entries
            move = decide(rng, board, last_pick, strays)
            keys = (quick_keys if quick else typed_keys)(move, session, last_pick)
            for key in keys:
                app.post_message(events.Key("enter" if key == "\n" else key, key))
            async with asyncio.timeout(30):
                while session.entries == before:
                    assert not app.screen.controller.notice.refused, (keys, board.headline)
                    await asyncio.sleep(0.001)
            pressed += len(keys)
            dice += sum(len(answer.faces) for answer in session.table.snapshot().entry.given)
        return pressed, dice, session.state()


def count_keys(folder, game, strays):
    seeds = range(8 if CATALOG.games[game].characters else 4)
    title, states = f"{game}, straying" if strays else game, []
    for mode, target in zip(("typed", "quick"), TARGETS[game], strict=True):
        matches = [
            asyncio.run(
                keep_match(folder / f"{title} {mode} {n}.db", game, n, mode == "quick", strays)
            )
            for n in seeds
        ]
        pressed, dice, ends = zip(*matches, strict=True)
        states.append(ends)
        figures = f"{sum(pressed):,} keys | {sum(dice):,} dice | {sum(pressed) / sum(dice):.2f}"
        print(f"| Keys a die, {title}, {mode} | {figures} | {target} |", flush=True)
    assert states[0] == states[1], "Typed and quick keys kept different matches"


def run(_, folder):
    for game in TARGETS:
        count_keys(folder, game, strays=False)
        if CATALOG.games[game].characters:
            count_keys(folder, game, strays=True)
