"""The duel's corrections and shortcuts, as the rest of the program asks for them."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import ClassVar

from companion.engine.commands import Command, Correct
from companion.engine.corrections.search import turns_back
from companion.engine.dialect import Dialect, LateOffer
from companion.engine.display.board import NextStep, Offer
from companion.engine.input.command import Input
from companion.engine.input.items import Number
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import Syntax
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.engine.rules.match import Match
from companion.engine.rules.question import PASS
from companion.engine.views.asks import EarlyDie
from companion.errors import Refusal
from companion.games.duel.entries.routines import Usual, habit
from companion.games.duel.input.ability_input import AbilityInput
from companion.games.duel.input.calls import could_go_back
from companion.games.duel.input.early_dice import early_dice
from companion.games.duel.input.fixes import drop_ability, fix_pick, read_fix, read_forgot
from companion.games.duel.input.forgotten import (
    FORGOT,
    declined_offer,
    forgot,
    forgot_line_for_early,
    go_back,
    last_use,
    with_forgot_line,
)
from companion.games.duel.input.interpreter import DuelInterpreter, LateCall
from companion.games.duel.input.key_doubts import doubt_about
from companion.games.duel.input.phrasebook import PHRASEBOOK


class DuelDialect(Dialect):
    syntaxes = (Syntax(FORGOT, read_forgot),)
    phrasebook = PHRASEBOOK
    entering: ClassVar = {
        "7": "the die that is asked for",
        "fl 3 7": "Flameburst with a 3, and then a d10 of 7",
        "Bob defends 4": "a die in words, even if it was rolled early",
    }
    mending: ClassVar = {
        "Bob's d8 was 7": "a wrong die; add “last turn” or “in turn 3” for an earlier one",
        "Ann forgot volley 14": "an ability that was left out",
        "no volley": "an ability that was not used",
    }

    def read(self, given: Input, now: Snapshot, history: Projection, remarks: list[str]) -> Command:
        if given.exact or not given.items or isinstance(given.items[0], Number):
            return given
        try:
            if late := _late_call(given, now):
                return go_back(history, late.call.player, late.call.ability, late.rest)
            after = now.after(given)
        except Refusal as refusal:
            raise with_forgot_line(history, given, refusal) from None
        if line := forgot_line_for_early(history, after):
            remarks.append(f"If it was meant for the turn before, undo and enter: {line}")
        return given

    def fix(self, words: Words, player: str, history: Projection) -> Correct:
        return read_fix(words, player, history)

    def fix_pick(self, words: Words, key: str, history: Projection) -> Correct:
        return fix_pick(words, key, history)

    def drop(self, words: Words, player: str, history: Projection) -> Correct:
        return drop_ability(words, player, history)

    def early_dice(self, now: Snapshot) -> list[EarlyDie]:
        return early_dice(now.latest.game.now, now.latest.question) if now.running else []

    def late_offers(self, now: Snapshot) -> list[LateOffer]:
        match, found = now.latest.match, []
        if not match.declined:
            return []
        unspoken = could_go_back(match)
        players = dict.fromkeys(question.player for question in match.declined)
        own = [(player, id) for player in players for id in could_go_back(match, player)]
        for player, id in own:
            offer = Offer(id, id, now.offer_name(id))
            if id not in unspoken or sum(other == id for _, other in own) > 1:
                who = now.roster.name(player)
                offer = Offer(f"{player}: {id}", f"{quoted(who)}: {id}", f"{who}: {offer.name}")
            found.append(LateOffer(player, id, offer))
        return found

    def just_missed(self, history: Projection) -> list[LateOffer]:
        now = history.last
        turns = {spots[0].played.turn: spots for spots in islice(turns_back(history), 2)}
        closed = turns.get(now.turn_serial - 1, []) if now.running else []
        last = [spot.answer for spot in closed if spot.number == closed[-1].number]
        closers = {answer.player for answer in last if answer and not answer.is_automatic}
        closers -= {spot.played.move.player for spot in turns.get(now.turn_serial, [])}
        declined = {
            (question.player, id): spot.played.turn_number
            for spot in closed
            if (question := spot.played.question).player in closers
            and spot.answer
            and question.is_declined_by(spot.answer.reply)
            for id in question.offers
            if id != PASS and last_use(closed, question.player, id) is None
        }
        return [
            LateOffer(player, id, Offer(id, id, now.offer_name(id)), turn)
            for (player, id), turn in declined.items()
        ]

    def go_back(
        self, late: LateOffer, given: Sequence[int | str], history: Projection
    ) -> Correct | Snapshot:
        items = Input.of(*given).items
        if spot := declined_offer(next(turns_back(history, late.turn)), late.player, late.id):
            after = spot.snapshot(history).after(AbilityInput(late.id, items, whole=False))
            if after.running and after.latest.question.ability:
                return after
        if late.turn is None:
            return go_back(history, late.player, late.id, items)
        return forgot(history, late.player, late.id, items, late.turn)

    def doubt_about(self, step: NextStep, face: int, now: Snapshot) -> str:
        return doubt_about(step, face, now)

    def suggestion(self, latest_first: Iterable[Snapshot], now: Snapshot) -> Usual | None:
        return habit(latest_first, now)


def _late_call(given: Input, now: Snapshot) -> LateCall | None:
    if not now.running:
        return None
    trial = Projector(now, Match(now.latest.checkpoint))
    with now.roster.explaining():
        return DuelInterpreter(given.items, trial, given.commands, exact=False).late_call()
