"""Writes the frozen session of the current format, before its release: python -m tests.freeze"""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

from companion import Refusal
from companion.reports.exports.files import FORMATS
from companion.session.open_session import OpenSession
from events.schema import FORMAT
from tests import random_play

PATH = Path(__file__).parent / "frozen" / f"format-{FORMAT}.db"
# What random play seldom comes to.
OPENING = [
    "title Friday: Bob's revenge",
    "date 2026-12-25",
    "define spell frostbite when=attack die=6 needs=4 bonus=roll+1",
    "define skill wall when=defend die=4 guard=roll*2",
    "define skill venom when=attack die=2d4 poison=roll foe-def=-1 stun=yes turns=2 uses=1",
    "define class knight skills=wall,volley",
    "define race gnome atk=-1 def=+2 skills=venom",
    "character Cat gnome knight atk=3 points=4 spells=frostbite",
    "character Ann elf wizard atk=3",
    "character Bob lycan thief atk=2",
    "new duel Ann Bob Cat",
    "6 1 1 tension-raise 4",
    "adjust Ann clear charged",
    "result Liar's Dice: Ann+Bob beat Cat",
    "result well: Ann +7 Bob -7",
    "paid Bob Ann 5",
    "undo turn",
    "new tally Ann+Bob Cat name=Farkle goal=900",
    "Cat 350 next",
    "fix Ann -50",
    "end",
    "new well Ann Bob",
]


def play(session):
    """Seeded play until every kind of event is stored, ending on a step that can be redone."""
    rng, wanted = Random(FORMAT), set(random_play.EVENT_TYPES)
    for line in OPENING:
        wanted.discard(session.enter(line).event.type)
    while wanted or session.entries < 200:
        for line in random_play.next_lines(rng, session):
            with suppress(Refusal):
                wanted.discard(session.enter(line).event.type)
    for line in ("note the end", "undo"):
        session.enter(line)


if __name__ == "__main__":
    PATH.unlink(missing_ok=True)
    with OpenSession(PATH, "create") as session:
        play(session)
        states = [session.state(at) for at in range(session.entries, 0, -25)][::-1]
        PATH.with_suffix(".json").write_text(json.dumps(states, indent=1) + "\n", "utf-8")
        PATH.with_suffix(".jsonl").write_text(FORMATS["jsonl"].render(session), "utf-8")
