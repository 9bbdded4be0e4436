"""Puts an ability back where it belonged: in this turn if it is late, or else with `forgot`."""

from collections.abc import Sequence
from itertools import islice

from companion.engine.commands import Correct
from companion.engine.corrections.saying import when
from companion.engine.corrections.search import (
    Spot,
    declined_offer,
    last_use,
    missed_offer,
    turns_back,
)
from companion.engine.display.log import faces_text
from companion.engine.entries.answers import Answers
from companion.engine.input.ability_input import AbilityInput
from companion.engine.input.calls import LateCall
from companion.engine.input.command import Input
from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.items import Item, Number, Speaker
from companion.engine.input.retyping import retyped
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import Labels
from companion.engine.replay.entry import Entry, spelled
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.text import listed
from events.corrections import Patch, Said


def go_back(history: Projection, late: LateCall) -> Correct:
    """The correction that puts a late ability into the turn under way."""
    now, call = history.last, late.call
    assert now.info and now.match and now.info.spec.abilities
    abilities, spots = now.info.spec.abilities, next(turns_back(history))
    who, ability = now.roster.name(call.player), now.ability_name(call.ability)
    if last_use(spots, call.player, call.ability) is not None:
        raise Refusal(f"{who} has already used {ability} in this turn")
    spot = declined_offer(spots, call.player, call.ability)
    if spot is None or not abilities.may_go_back(now.match, call.player, call.ability):
        why = abilities.why_unavailable(now.match.game, call.player, call.ability)
        raise Refusal(f"{who} cannot use {ability} in this turn: {why}")
    return _put_in(history, spot, AbilityInput(call.ability, late.rest, whole=True))


def forgot(
    history: Projection, player: str, ability: str, items: tuple[Item, ...], turn: int | None
) -> Correct:
    """The correction that puts an ability in at the latest question that offered it in vain."""
    who, name = history.last.roster.name(player), history.last.ability_name(ability)
    used_in = None
    for spots in turns_back(history, turn):
        number, used = spots[0].played.turn_number, last_use(spots, player, ability)
        spot = missed_offer(history, spots, player, ability)
        if used is not None:
            used_in = used_in or number
        elif spot and used_in:
            line = _forgot_line(history, player, ability, items) + f" turn {number}"
            cause = f"{who} used {name} in turn {used_in}. To put it in turn {number} as well"
            raise Refusal(f"{cause}, enter: {line}", suggestion=line)
        elif spot:
            return _put_in(history, spot, AbilityInput(ability, items, whole=False))
    if used_in:
        raise Refusal(f"{who} already used {name} in turn {used_in}: fix changes its roll")
    where = "in this match" if turn is None else f"in turn {turn}"
    raise Refusal(f"{who} has had no chance to use {name} {where}")


def _put_in(history: Projection, spot: Spot, given: AbilityInput) -> Correct:
    at = spot.snapshot(history)
    entry = at.after(given).entry
    assert isinstance(entry, Answers)
    offers = spot.played.question.offers
    uses = [at.ability_name(a.word) for a in entry.given if a.word in offers and not a.ability]
    rolls = faces_text(tuple(face for answer in entry.given for face in answer.faces))
    told = listed(uses) + (f" ({rolls})" if rolls else "")
    assert at.info and at.match
    place = f"{at.info.spec.answer_name(at.match)} {when(at)}"
    said = Said(
        text=f"{told} {'go' if uses[1:] else 'goes'} into {{0}}'s {place}",
        players=(spot.played.question.player,),
    )
    patch: Patch[Entry] = Patch(number=spot.number, place=spot.place, count=0, parts=entry)
    return Correct("fix", spot.number, patches=(patch,), said=said)


def _forgot_line(history: Projection, player: str, ability: str, items: Sequence[Item]) -> str:
    roster = history.last.roster
    return spelled("forgot", quoted(roster.name(player)), ability, retyped(items, roster, {}))


def with_forgot_line(history: Projection, given: Input, refusal: Refusal) -> Refusal:
    """`refusal` or, if the line begins with an ability of a closed turn, one that says `forgot`."""
    now = history.last
    abilities = now.info.spec.abilities if now.info else None
    if abilities is None or now.match is None or given.exact or refusal.suggestion:
        return refusal
    game, items = now.match.game, ItemQueue(given.items, now.roster, [])
    players = [player for side in game.figures() for player in members_of(side)]
    try:
        items.reread(players, need_colon=not now.roster.lookup(items.text()))
        if isinstance(speaker := items.head, Speaker):
            items.drop()
            players = [speaker.player]
        known = {id: id for player in players for id in abilities.known(game, player)}
        ability, length = items.find_offer(Labels(known, {}, abilities.printed(game)).only(known))
    except Refusal:
        return refusal
    if ability is None:
        return refusal
    items.drop(length)
    # Back to the start of the last round, since a ring may be several turns on.
    found = _closed_turn(history, players, ability, items.rest(), turns=len(game.figures()))
    if found is None:
        return refusal
    spot, line = found
    player, turn = spot.played.question.player, spot.played.turn_number
    whose = f"{now.roster.name(player)}'s {now.ability_name(ability)}"
    advice = f"Turn {turn} is over. To put {whose} in it, enter: {line}"
    asked = now.match.question.player if now.match.question else ""
    is_theirs = asked in players and ability in abilities.known(game, asked)
    return Refusal(f"{refusal}. {advice}" if is_theirs else advice, suggestion=line)


def forgot_line_for_waiting(history: Projection, entry: Entry, after: Snapshot) -> str:
    """If `entry` leaves an ability waiting that the turn before could have taken, that line."""
    if not isinstance(entry, Answers) or after.checkpoint is None:
        return ""
    held = [m for m in entry.answers if isinstance(m, HeldDie) and m.ability]
    waiting = [die for die in held if die in after.checkpoint.hand]
    if not waiting or history.last.turn_serial != after.turn_serial:
        return ""
    player, ability = waiting[0].player, waiting[0].ability
    faces = tuple(Number(str(die.face)) for die in waiting if die.ability == ability)
    found = _closed_turn(history, [player], ability, faces, turns=1)
    return found[1] if found else ""


def _closed_turn(
    history: Projection, players: Sequence[str], ability: str, items: tuple[Item, ...], turns: int
) -> tuple[Spot, str] | None:
    """Where in the last few closed turns `forgot` would put the ability, and the line that does."""
    closed = (
        spots for spots in turns_back(history) if spots[0].played.turn != history.last.turn_serial
    )
    for spots in islice(closed, turns):
        for player in players:
            if spot := missed_offer(history, spots, player, ability):
                try:
                    lands = forgot(history, player, ability, items, None).patches[0]
                except Refusal:
                    return None
                line = _forgot_line(history, player, ability, items)
                here = (lands.number, lands.place) == (spot.number, spot.place)
                return spot, line if here else f"{line} turn {spot.played.turn_number}"
    return None
