"""Puts an ability back where it belonged: in this turn if it is late, or else with `forgot`."""

from collections.abc import Sequence
from itertools import chain, islice

from companion.engine.commands import Correct
from companion.engine.corrections.saying import when
from companion.engine.corrections.search import Spot, turns_back
from companion.engine.display.log import faces_text
from companion.engine.entries.answers import Answers
from companion.engine.input.command import Input
from companion.engine.input.item_queue import ItemQueue, retyped
from companion.engine.input.items import Item, Number, Speaker
from companion.engine.parsing.quoting import quoted
from companion.engine.replay.entry import Entry, Usage, spelled
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.errors import Refusal
from companion.games.duel.input.ability_input import AbilityInput
from companion.games.duel.input.calls import labels_of, may_go_back
from companion.games.duel.prose.wording import reason_text
from companion.games.duel.rules.content.ability import ATTACK, DEFEND
from companion.games.duel.rules.turn.eligibility import why_not
from companion.text import listed
from events.corrections import Patch, Said

FORGOT = Usage(
    "forgot NAME ABILITY [ANSWER...] [turn N]",
    "Put an ability into a turn that is over",
    "forgot Ann volley 14",
)


def go_back(history: Projection, player: str, ability: str, items: tuple[Item, ...]) -> Correct:
    """The correction that puts a late ability into the turn under way."""
    now, spots = history.last, next(turns_back(history))
    duel, who, name = now.latest.game, now.roster.name(player), now.offer_name(ability)
    if last_use(spots, player, ability) is not None:
        raise Refusal(f"{who} has already used {name} in this turn")
    spot = declined_offer(spots, player, ability)
    if spot is None or not may_go_back(duel, player, ability):
        user = duel.fighters[player]
        called = user.loadout.abilities[ability]
        why = why_not(duel.now, user, called, ATTACK if user.side is duel.now.side else DEFEND)
        cause = reason_text(why, user, called) if why else "it has not been on offer"
        raise Refusal(f"{who} cannot use {name} in this turn: {cause}")
    return _put_in(history, spot, AbilityInput(ability, items, whole=True))


def forgot(
    history: Projection, player: str, ability: str, items: tuple[Item, ...], turn: int | None
) -> Correct:
    """The correction that puts an ability in at the latest question that offered it in vain."""
    who, name = history.last.roster.name(player), history.last.offer_name(ability)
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
    uses = [at.offer_name(a.word) for a in entry.given if a.word in offers and not a.ability]
    rolls = faces_text(tuple(face for answer in entry.given for face in answer.faces))
    told = listed(uses) + (f" ({rolls})" if rolls else "")
    place = f"{at.spec.answer_name(at.latest.match)} {when(at)}"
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
    if given.exact or refusal.suggestion:
        return refusal
    game, items = now.latest.game, ItemQueue(given.items, now.roster, [])
    players = game.players()
    try:
        items.reread(players, need_colon=not now.roster.lookup(items.text()))
        if isinstance(speaker := items.head, Speaker):
            items.drop()
            players = [speaker.player]
        ability, length = items.find_offer(labels_of(game, chain(*map(game.known, players))))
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
    whose = f"{now.roster.name(player)}'s {now.offer_name(ability)}"
    advice = f"Turn {turn} is over. To put {whose} in it, enter: {line}"
    asked = now.latest.question.player if now.running else ""
    is_theirs = asked in players and ability in game.known(asked)
    return Refusal(f"{refusal}. {advice}" if is_theirs else advice, suggestion=line)


def forgot_line_for_early(history: Projection, after: Snapshot) -> str:
    """If the line that leads to `after` calls an ability early, the line for the turn before."""
    moves = after.entry.answers if isinstance(after.entry, Answers) else ()
    held = [m for m in moves if isinstance(m, HeldDie) and m in after.latest.checkpoint.hand]
    early = [die for die in held if die.ability]
    if not early or history.last.turn_serial != after.turn_serial:
        return ""
    player, ability = early[0].player, early[0].ability
    faces = tuple(Number(str(die.face)) for die in early if die.ability == ability)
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


def declined_offer(turn: Sequence[Spot], player: str, ability: str) -> Spot | None:
    """The last die or pass of a turn that closed a question which offered `player` the ability."""
    for spot in reversed(turn):
        question, answer = spot.played.question, spot.answer
        if question.offers_to(player, ability) and answer and question.is_declined_by(answer.reply):
            return spot
    return None


def missed_offer(
    history: Projection, turn: Sequence[Spot], player: str, ability: str
) -> Spot | None:
    """Like `declined_offer`, but the answer may also be one that withdrew the offer."""
    answers = [spot for spot in turn if spot.answer]
    offered = [spot for spot in answers if spot.played.question.offers_to(player, ability)]
    if not offered:
        return None
    # Any question that offered it again is either among them, or was never answered.
    match = history.at(turn[-1].number).match
    left_open = match.question if match and match.checkpoint.serial == turn[0].played.turn else None
    later = answers[answers.index(offered[-1]) + 1 :]
    undecided = left_open and left_open.ability and all(s.played.question.ability for s in later)
    if undecided or (left_open and left_open.offers_to(player, ability)):
        return declined_offer(turn, player, ability)
    return offered[-1]


def last_use(turn: Sequence[Spot], player: str, ability: str) -> int | None:
    """The index in `turn` of the answer with which `player` last chose the ability."""
    for index in reversed(range(len(turn))):
        answer, question = turn[index].answer, turn[index].played.question
        if answer and (answer.player, answer.word) == (player, ability) and not question.picks:
            return index
    return None
