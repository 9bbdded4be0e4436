"""What each player could enter now from a device of their own: an answer, or a die in advance."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from companion.engine.display.board import Board, Offer
from companion.engine.input.command import Input
from companion.engine.input.items import Dash, LabelledDie, Speaker
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import Stage, places_for, places_reserved
from companion.engine.rules.match import Match
from companion.engine.rules.moves import Move, StoredAnswer
from companion.engine.rules.sides import members_of
from companion.errors import Refusal


class EarlyDie(Struct, frozen=True):
    """A die that a player who is not being asked will want later in the turn."""

    player: str
    sides: int
    # What it is for: in words, such as "Defence", and as the question and stage that will ask.
    purpose: str
    key: str
    stage: Stage = None
    # The ability whose first roll it is, and how many dice that takes.
    ability: str = ""
    count: int = 1
    # Whether it ends its player's phase, and with it the chance to use abilities.
    closes: bool = False


class AskedDice(Struct, frozen=True):
    """Dice that a player may give for an ask."""

    label: str
    sides: int
    count: int = 1
    # How many of the routine's abilities giving it passes over.
    passes_over: int = 0
    # Whether it goes into the hand, and not straight to the question.
    held: bool = False
    # The ability that the dice are for, or nothing if they are the question's own.
    ability: str = ""


class Ask(Struct, frozen=True):
    """The question put to one player or, if `early`, a die that they will be asked for."""

    # Equal at two moments of one turn if it is the same thing that is being asked.
    key: Hashable
    player: str
    headline: str
    early: bool
    # The first is what is expected. The others pass over some of a routine.
    rolls: tuple[AskedDice, ...] = ()
    offers: tuple[Offer, ...] = ()
    # Whether the die may be left unrolled.
    optional: bool = False
    # Whether this early die ends its player's phase, and with it the chance to use abilities.
    closes: bool = False
    # The other player's attack that it is an answer to, if there is one.
    against: Stage = None
    # The face of the question's own die, if that is held and waits for `pass` or an ability.
    in_hand: int = 0
    takes_figure: bool = False

    def input(
        self, roll: int, faces: Sequence[int], offer: str, figure: int | None = None
    ) -> Input:
        """The command for one of its rolls, an offer or a figure. It gives nothing else."""
        if figure is not None:
            if not self.takes_figure or faces or offer:
                raise Refusal("No score is being asked for")
            return Input.of(Speaker(self.player), figure)
        if offer and not faces:
            if self.optional and offer == "-":
                return Input.of(Speaker(self.player), Dash())
            if all(offer != known.id for known in self.offers):
                raise Refusal("That is not on offer")
            return Input.of(Speaker(self.player), offer)
        if offer or not 0 <= roll < len(self.rolls) or len(faces) != self.rolls[roll].count:
            raise Refusal("Those are not the dice that were asked for")
        chosen = self.rolls[roll]
        if not all(1 <= face <= chosen.sides for face in faces):
            raise Refusal(f"A d{chosen.sides} shows 1 to {chosen.sides}")
        if chosen.held and chosen.ability:
            return Input.of(Speaker(self.player), chosen.ability, *faces)
        if chosen.held:
            return Input.of(
                Speaker(self.player),
                *(LabelledDie(chosen.sides, str(f), self.against) for f in faces),
            )
        return Input.of(Speaker(self.player), *[Dash()] * chosen.passes_over, *faces)


class Asks(Struct, frozen=True):
    shown: list[Ask]
    # Dice that were early a moment ago and are now being asked for. A tap on its way still counts.
    overtaken: list[Ask]


def asks_at(
    snapshot: Snapshot, board: Board, early: Iterable[EarlyDie], turn_so_far: Iterable[Move]
) -> Asks:
    match = snapshot.match
    if match is None or match.question is None:
        return Asks([], [])
    answers = (move for move in turn_so_far if isinstance(move, StoredAnswer) and move.faces)
    rolled = Counter((answer.player, answer.key) for answer in answers)

    def asks_for(dice: Iterable[EarlyDie]) -> list[Ask]:
        return [_early(d, rolled[d.player, d.key]) for d in dice if not _is_held(d, match)]

    return Asks([*_asked(match, board), *asks_for(early)], asks_for(_due(match, board)))


def _due(match: Match[Any], board: Board) -> Iterator[EarlyDie]:
    """The asked player's own die and the first roll of each ability on offer, as early dice."""
    question = match.asked
    player, key, stage = question.player, question.key, match.stage()
    if question.dice:
        yield EarlyDie(player, question.dice[0], "", key, stage)
    for offer in board.offers:
        if offer.dice:
            yield EarlyDie(player, offer.dice[0], "", key, stage, offer.id, len(offer.dice))


def _is_held(die: EarlyDie, match: Match[Any]) -> bool:
    if die.ability:
        return bool(places_reserved(match.hand, die.player, die.ability))
    return any(held.fits(die.sides, die.player) for held in match.hand)


def _early(die: EarlyDie, times_rolled: int) -> Ask:
    return Ask(
        key=(die.player, die.key, die.stage, die.ability, times_rolled),
        player=die.player,
        headline=die.purpose,
        early=True,
        closes=die.closes,
        rolls=(AskedDice(die.purpose, die.sides, die.count, held=True, ability=die.ability),),
        against=_against(die.player, die.stage),
    )


def _against(player: str, stage: Stage) -> Stage:
    return stage if stage and stage[0] != player else None


def _asked(match: Match[Any], board: Board) -> Iterator[Ask]:
    question = match.asked
    rollers = question.rollers
    if question.open_to:
        # Others' figures change nothing for a side that has yet to give its own.
        players = (player for side in question.open_to for player in members_of(side))
        headline = f"{question.key} for {board.progress}"
        yield from (
            Ask((p, question.key), p, headline, early=False, takes_figure=True) for p in players
        )
        return
    for player in dict.fromkeys((*board.asked, *rollers)):
        own, rolls = player in board.asked, tuple(_rolls(match, board, player))
        offers = board.offers if own else ()
        if rolls or offers:
            yield Ask(
                key=(player, match.answered, question, rolls),
                player=player,
                headline=board.headline,
                early=False,
                rolls=rolls,
                offers=tuple(sorted(offers, key=lambda offer: offer.is_pass)),
                optional=own and question.optional,
                against=_against(player, match.stage()),
                in_hand=match.hand[match.places()[0]].face if own and match.holds_back() else 0,
            )


def _rolls(match: Match[Any], board: Board, player: str) -> Iterator[AskedDice]:
    """The player's share of the dice of each step: the routine's, and then the question's own."""
    passes_over = 0
    for place, step in enumerate(board.steps):
        if not step.dice:
            continue  # It is used on the way to the next die.
        if not step.offer and match.holds_back():
            continue  # It is in the hand already, and a second would be left over.
        at = match
        if step.offer and len(step.dice) > 1:
            at = Match(match.checkpoint)
            at.reply(step.offer)
        count = 1
        if len(step.dice) > 1 and at.question:
            count = _still_to_roll(at, player)
        if count > 0:
            in_part = not step.offer and count < len(step.dice)
            yield AskedDice(step.label, step.dice[0], count, passes_over, in_part, step.offer)
        passes_over = place + 1


def _still_to_roll(match: Match[Any], player: str) -> int:
    """How many of the question's dice are the player's, and not yet in the hand."""
    rollers, sides = match.asked.rollers, match.asked.dice[0]
    filled = [
        len(places_for(match.hand, sides, rollers[:slot])) for slot in range(len(rollers) + 1)
    ]
    return sum(r == player and filled[slot] == filled[slot + 1] for slot, r in enumerate(rollers))
