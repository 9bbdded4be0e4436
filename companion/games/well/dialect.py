"""What the Well adds to the table language: a neighbour's pick, in words and when it was wrong."""

import re
from collections.abc import Iterable
from typing import ClassVar

from companion.engine.commands import Correct
from companion.engine.corrections.patches import patching, picking
from companion.engine.corrections.rolls import answers_and_turn, within
from companion.engine.corrections.saying import when
from companion.engine.corrections.search import turns_back
from companion.engine.dialect import Dialect
from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.question_wording import wording_at
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import reject
from companion.engine.parsing.words import Words
from companion.engine.phrasebook import Pattern, Phrasebook, Sentence, Substitution
from companion.engine.replay.projection import Projection
from companion.errors import Refusal
from events.corrections import Said

_PICK = "neighbour"


def _paying(sentence: Sentence, names: str, times: int = 1) -> str | None:
    picks = [f"={token[1:]}" for token in names.split()]
    if sentence.asks(_PICK) and re.search(r"(?i)\b(them|both|all)\b", sentence.line):
        pick, of = sentence.now.latest.game.poisons
        times = of - pick + 1
    return " ".join(picks * times) if sentence.asks(_PICK) or "roll" in sentence.tokens else None


def _left(sentence: Sentence, name: str) -> Iterable[str]:
    if sentence.asks(_PICK):
        lines = ("left", f"leave {sentence.plain(name)}")
        raise sentence.refusal(
            f"That could be a pick, or {sentence.plain(name)} going home", *lines
        )
    return []


def _wrong_pick(sentence: Sentence, thrower: str, pick: str) -> Iterable[str]:
    """With no thrower it is the latest pick, whoever made it."""
    if not {"was", "actually"} & set(sentence.tokens.split()):
        return []
    if pick[0] != "@" and pick not in ("left", "right"):
        return []
    spots = (spot for turn in turns_back(sentence.history, sentence.turn) for spot in turn[::-1])
    latest = next((s.played.question.player for s in spots if s.played.question.key == _PICK), "")
    player, word = sentence.player(thrower) or latest, sentence.plain(pick)
    could_be_now = sentence.asks(_PICK) and not sentence.tokens.startswith("actually")
    earlier = (
        f"fix {quoted(sentence.now.roster.name(player))} {word}{sentence.when}" if player else ""
    )
    return filter(None, (word if could_be_now else "", earlier))


def _not_the_other(sentence: Sentence, thrower: str, pick: str, _: str) -> Iterable[str]:
    return [f"fix {sentence.plain(f'{thrower} {pick}')}{sentence.when}"]


class WellDialect(Dialect):
    entering: ClassVar = {
        "442": "the dice, as they fell",
        "Joe pays": "in Poisoned Well, who pays for your own face; or left, or right",
    }
    mending: ClassVar = {
        "Ann's throw was 445": "a wrong die; add “in turn 3” for an earlier throw",
        "fix Ann left": "a wrong pick",
    }
    phrasebook = Phrasebook(
        words={"poison": "poisons poisoned"},
        phrases={r"(can (have|take)|gets|takes) (it|them)": "pays"},
        patterns=(
            Pattern("NAME left", _left),
            Pattern("actually? NAME was? pick|pass|give to? NAME not NAME", _not_the_other),
            Pattern("actually? was NAME not NAME", lambda s, name, _: _wrong_pick(s, "", name)),
            Pattern("actually? NAME? was? pick|pass|poison was? to? WORD", _wrong_pick),
            Pattern("actually? NAME was? pay", lambda s, name: _wrong_pick(s, "", name)),
        ),
        substitutions=(
            Substitution("^ NAME pay both|twice $", lambda s, name: _paying(s, name, 2)),
            Substitution("^ NAME pay 2 chips? $", lambda s, name: _paying(s, name, 2)),
            Substitution("NAMES pay 1? chips?", _paying),
            Substitution("pass|give|go|pick|poison|to both|all? to|on? NAMES both?", _paying),
            Substitution("pass|give|go|to to? left", "left"),
            Substitution("pass|give|go|to to? right", "right"),
        ),
    )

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
    items, turn = answers_and_turn(words)
    for spots in turns_back(history, turn):
        for spot in reversed(spots):
            if spot.answer and (spot.answer.key, spot.answer.player) == (_PICK, player):
                at = spot.snapshot(history)
                queue, labels = ItemQueue(items, at.roster, []), wording_at(at).labels()
                new, length = queue.find_offer(labels)
                if new is None:
                    reject(queue.text(), "a neighbour", [*labels.offers, *labels.names])
                if queue.left > length:
                    raise Refusal("That changes one pick: fix NAME left|right|NEIGHBOUR [turn N]")
                payers = map(at.latest.game.neighbour, (new, spot.answer.word))
                told = "stays {1}" if new == spot.answer.word else "was {1}, not {2}"
                said = Said(text=f"{{0}}'s pick {when(at)} {told}", players=(player, *payers))
                return patching([picking(spot, new)], said)
    raise Refusal(f"{history.last.roster.name(player)} has picked no neighbour {within(turn)}")
