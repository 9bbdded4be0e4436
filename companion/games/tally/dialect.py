"""How a score is given, and how one is corrected by its player's name."""

import re
from collections.abc import Iterable, Sequence
from typing import ClassVar, NoReturn

from companion.engine.commands import Correct
from companion.engine.corrections.rolls import answers_and_turn
from companion.engine.corrections.search import Spot, turns_back
from companion.engine.dialect import Dialect
from companion.engine.entries.answers import Answers
from companion.engine.input.figures import FigureInterpreter, take_figure
from companion.engine.input.item_queue import ItemQueue
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.words import Words
from companion.engine.phrasebook import Pattern, Phrasebook, Sentence, Substitution
from companion.engine.replay.entry import Entry
from companion.engine.replay.projection import Projection
from companion.engine.rules.game import Illegal
from companion.engine.rules.match import Match
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.question import Figure
from companion.engine.rules.sides import is_team, members_of
from companion.errors import Refusal
from companion.games.tally.board import points_text
from companion.games.tally.rules.game import NEXT, ScoreSheet
from companion.text import clip, fold
from events.corrections import Patch, Said

_OF_A_SCORE = "fix was roll get to points"
_FIX = "fix NAME N [round R]"


class TallyInterpreter(FigureInterpreter):
    match: Match[ScoreSheet]

    def _give(self, side: str, amount: int) -> None:
        sheet = self.match.game
        if side in sheet.withdrawn:
            raise Illegal("{} has left this match", side)
        if (given := sheet.rounds[-1].get(sheet.side_of(side))) is not None:
            who, line = (
                self.roster.name(side),
                f"{quoted(self.roster.name(members_of(side)[0]))} {amount}",
            )
            raise Refusal(
                f"{who} already {'have' if is_team(side) else 'has'} {points_text(given)} in round "
                f"{sheet.turn}. To change it: fix {line}. For a new round: {NEXT} {line}"
            )
        super()._give(side, amount)

    def _refuse(self, also: Sequence[str] = ()) -> NoReturn:
        if fold(self.items.text()) == NEXT:
            raise Refusal(f"Round {self.match.game.turn} has no score yet, so {NEXT} cannot end it")
        super()._refuse([self.roster.name(player) for player in self.match.game.players()])


def _wrong_score(sentence: Sentence, name: str, new: str, old: str = "") -> Iterable[str]:
    """With "was", a score that is still to come in this round could be meant too."""
    player, question = sentence.player(name), sentence.question
    if not (sentence.is_mend or old):
        return []
    number = _round_with(sentence, player, old) if old else sentence.turn
    line = f"{sentence.plain(name)} {new}"
    fix = f"fix {line}" + (f" round {number}" if number else "")
    if "mend" not in sentence.cues:
        raise sentence.refusal("A score is mended only with was, actually or fix", fix)
    is_open = question and any(player in members_of(side) for side in question.open_to)
    return [line, fix] if is_open and sentence.may_be_now and not old else [fix]


def _old_then_new(sentence: Sentence, name: str, old: str, new: str) -> Iterable[str]:
    return _wrong_score(sentence, name, new, old.lstrip("#")) if sentence.is_mend else []


def _round_with(sentence: Sentence, player: str, score: str) -> int:
    """The latest round in which the player had that score."""
    sheet: ScoreSheet = sentence.now.latest.game
    with sentence.now.roster.explaining():
        side = sheet.side_of(player)
    for number, scores in reversed(list(enumerate(sheet.rounds, 1))):
        if sentence.turn in (None, number) and str(scores.get(side)) == score.replace(",", ""):
            return number
    raise Refusal(f"{sentence.now.roster.name(side)} has had no score of {score}")


def _one_score_each(sentence: Sentence, line: str) -> Iterable[str]:
    """In "Bob got 300 and 50" the second figure is not the next player's.

    After "sorry" or "no", one with no name may be meant for the last player.
    """
    is_doubtful = {"oops", "no"} & sentence.cues and ":" not in line
    return [] if is_doubtful or re.search(r"\d [-+]?\d", line) else [line]


class TallyDialect(Dialect):
    phrasebook = Phrasebook(
        vocabulary={
            "roll": "make, bank",
            "nothing": "bust, go bust, farkle, farkled, zilch, no score",
        },
        patterns=(
            Pattern("NAME N", _wrong_score, _OF_A_SCORE, takes_turn=True),
            Pattern("NAME N not N", _wrong_score, _OF_A_SCORE, takes_turn=True),
            Pattern("NAME N|OLD N", _old_then_new, _OF_A_SCORE, takes_turn=True),
            Pattern("next round", NEXT),
        ),
        substitutions=(
            Substitution("nothing", "0"),
            Substitution("on N", "remark"),  # "Bob is on 500" gives his total.
            Substitution("points", ""),
            Substitution("^ N to NAME $", "{1} {0}"),
        ),
        options={"round": "rounds"},
        play_readings=_one_score_each,
    )
    entering: ClassVar = {
        "350": "the score of whoever is asked; 300+50 adds up",
        "Cat 1200": "anyone's score, in any order",
        NEXT: "the rest score 0 in this round",
    }
    mending: ClassVar = {
        "fix Ann 300": "Ann's last score was really 300; add round 2 for an earlier one"
    }

    def fix(self, words: Words, player: str, history: Projection) -> Correct:
        now = history.last
        with now.roster.explaining():
            side = now.latest.game.side_of(player)
        items, number = answers_and_turn(words, "round")
        queue = ItemQueue(items, now.roster, [])
        if not queue:
            raise Refusal(f"The score is missing: {_FIX}")
        amount = take_figure(queue, named=True)
        if queue:
            raise Refusal(f"“{clip(queue.text())}” is one word too many: {_FIX}")
        for spots in turns_back(history, number):
            for spot in reversed(spots):
                answer, open_to = spot.answer, spot.played.question.open_to
                if answer and (side in open_to if answer.word else answer.player == side):
                    return _with_score(spot, answer, Figure(side, amount))
        where = "yet" if number is None else f"in round {number}"
        raise Refusal(f"{now.roster.name(side)} has no score {where}")


def _with_score(spot: Spot, old: StoredAnswer, score: Figure) -> Correct:
    """A 0 that came from `next` gets a score of its own, before that if others still need it."""
    question, was = spot.played.question, points_text(old.figure or 0)
    parts = Answers(answers=(StoredAnswer.to(question, score),))
    replaces = old.figure is not None or question.open_to == (score.side,)
    patch: Patch[Entry] = Patch(
        number=spot.number, place=spot.place, count=int(replaces), parts=parts
    )
    now = points_text(score.amount)
    change = f"stays {now}" if now == was else f"was {now}, not {was}"
    said = Said(
        text=f"{{0}}'s score in round {spot.played.turn_number} {change}", players=(score.side,)
    )
    return Correct("fix", spot.number, patches=(patch,), said=said)
