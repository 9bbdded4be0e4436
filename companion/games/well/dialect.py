"""What the Well adds to the table language: a neighbour's pick, in words and when it was wrong."""

from typing import ClassVar

from companion.engine.commands import Correct
from companion.engine.corrections.patches import patching, picking
from companion.engine.corrections.rolls import answers_and_turn, within
from companion.engine.corrections.saying import when
from companion.engine.corrections.search import turns_back
from companion.engine.dialect import Dialect
from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.question_wording import wording_at
from companion.engine.parsing.word_lookup import reject
from companion.engine.parsing.words import Words
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.games.well.phrasebook import PHRASEBOOK, PICK
from companion.text import count, listed
from events.corrections import Said


class WellDialect(Dialect):
    entering: ClassVar = {
        "442": "the dice, as they fell",
        "Joe pays": "in Poisoned Well, who pays for your own face; or left, or right",
    }
    mending: ClassVar = {
        "Ann's throw was 445": "a wrong die; add “in turn 3” for an earlier throw",
        "fix Ann left": "a wrong pick",
    }
    phrasebook = PHRASEBOOK

    def fix(self, words: Words, player: str, history: Projection) -> Correct:
        first = words.peek()
        is_name = first and history.last.roster.lookup(first.text)
        if (
            first
            and (is_name or not any(map(str.isdecimal, first.text)))
            and first.text[0].isalpha()
        ):
            return _fix_pick(words, player, history)
        return super().fix(words, player, history)


def _fix_pick(words: Words, player: str, history: Projection) -> Correct:
    """Changes the latest pick or, given several, the last few of that throw."""
    items, turn = answers_and_turn(words)
    for spots in turns_back(history, turn):
        picks = [s for s in spots if s.answer and (s.answer.key, s.answer.player) == (PICK, player)]
        if picks:
            at = picks[-1].snapshot(history)
            new = _neighbours(ItemQueue(items, at.roster, []), at)
            if len(new) > len(picks):
                made = count(len(picks), "pick")
                raise Refusal(f"That throw had {made}: fix NAME left|right|NEIGHBOUR [turn N]")
            picks = picks[-len(new) :]
            old = [spot.answer.word for spot in picks if spot.answer]
            return patching(map(picking, picks, new), _said(player, new, old, at))
    raise Refusal(f"{history.last.roster.name(player)} has picked no neighbour {within(turn)}")


def _neighbours(queue: ItemQueue, at: Snapshot) -> list[str]:
    labels = wording_at(at).labels()
    found: list[str] = []
    while queue or not found:
        word, length = queue.find_offer(labels)
        found.append(word or reject(queue.text(), "a neighbour", [*labels.offers, *labels.names]))
        queue.drop(length)
    return found


def _said(player: str, new: list[str], old: list[str], at: Snapshot) -> Said:
    slots = [f"{{{place}}}" for place in range(1, 2 * len(new) + 1)]
    now, before = listed(slots[: len(new)]), listed(slots[len(new) :])
    picks, stay, were = ("picks", "stay", "were") if new[1:] else ("pick", "stays", "was")
    told = f"{stay} {now}" if new == old else f"{were} {now}, not {before}"
    payers = map(at.latest.game.neighbour, (*new, *old))
    return Said(text=f"{{0}}'s {picks} {when(at)} {told}", players=(player, *payers))
