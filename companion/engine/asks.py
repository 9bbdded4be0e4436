"""What each player could enter now from a device of their own: an answer, or a die in advance."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from companion.engine.answers import Move
from companion.engine.board import Board, Offer
from companion.engine.game import PASS, EarlyDie
from companion.engine.hand import HeldDie, places_for
from companion.engine.input import Dash, Input, Labelled, Speaker
from companion.engine.match import Match
from companion.engine.snapshot import Snapshot
from companion.errors import Refusal


class Roll(Struct, frozen=True):
    """Dice that a player may give for an ask."""

    label: str
    sides: int
    count: int = 1
    # How many of the routine's abilities giving it passes over.
    passes_over: int = 0
    # Whether it goes into the hand, and not straight to the question.
    held: bool = False


class Ask(NamedTuple):
    """The question put to one player or, if `early`, a die that they will be asked for."""

    # Equal at two moments of one turn if it is the same thing that is being asked.
    key: Hashable
    player: str
    headline: str
    early: bool
    # The first is what is expected. The others pass over some of a routine.
    rolls: tuple[Roll, ...] = ()
    offers: tuple[Offer, ...] = ()
    # Whether the die may be left unrolled.
    optional: bool = False
    # Whether this early die ends its player's phase, and with it the chance to use abilities.
    closes: bool = False

    def input(self, roll: int, faces: Sequence[int], offer: str) -> Input:
        """The command for one of its rolls, or for an offer. It gives nothing else."""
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
        if chosen.held:
            return Input.of(Speaker(self.player), *(Labelled(chosen.sides, str(f)) for f in faces))
        return Input.of(Speaker(self.player), *[Dash()] * chosen.passes_over, *faces)


class Asks(NamedTuple):
    shown: list[Ask]
    # Dice that were early a moment ago and are now being asked for. A tap on its way still counts.
    overtaken: list[Ask]


def asks_at(snapshot: Snapshot, board: Board, turn_so_far: Iterable[Move]) -> Asks:
    match = snapshot.match
    if match is None or match.question is None:
        return Asks([], [])
    question, game = match.question, match.game
    given = Counter(die for move in turn_so_far for die in _dice_given(move))
    shown = list(_asked(snapshot, board))
    early = [_early(die, given) for die in game.early_dice(question) if not _is_held(die, snapshot)]
    # The asked player's own die, and the first die of each ability on offer.
    sizes = {*question.dice[:1], *map(game.first_die, question.offers)} - {0}
    overtaken = [_early(EarlyDie(question.player, sides, ""), given) for sides in sizes]
    return Asks(shown + early, overtaken)


def _dice_given(move: Move) -> list[tuple[str, int]]:
    if isinstance(move, HeldDie):
        return [(move.player, move.die)]
    return [] if move.from_hand else [(move.player, move.dice[0]) for _ in move.faces]


def _is_held(die: EarlyDie, snapshot: Snapshot) -> bool:
    assert snapshot.match
    return sum(held.fits(die.sides, die.player) for held in snapshot.match.hand) >= die.most


def _early(die: EarlyDie, given: Counter[tuple[str, int]]) -> Ask:
    return Ask(
        key=(die.player, die.sides, given[die.player, die.sides]),
        player=die.player,
        headline=die.purpose,
        early=True,
        closes=die.closes,
        rolls=(Roll(die.purpose, die.sides, held=True),),
    )


def _asked(snapshot: Snapshot, board: Board) -> Iterator[Ask]:
    match = snapshot.match
    assert match and match.question
    question = match.question
    rollers = match.game.rollers(question)
    for player in dict.fromkeys((*board.asked, *rollers)):
        own, rolls = player in board.asked, tuple(_rolls(snapshot, board, player))
        offers = board.offers if own else ()
        if rolls or offers:
            yield Ask(
                key=(player, match.answered, question, rolls),
                player=player,
                headline=board.headline,
                early=False,
                rolls=rolls,
                offers=tuple(sorted(offers, key=lambda offer: offer.id == PASS)),
                optional=own and question.optional,
            )


def _rolls(snapshot: Snapshot, board: Board, player: str) -> Iterator[Roll]:
    """The player's share of the dice of each step: the routine's, and then the question's own."""
    match = snapshot.match
    assert match and match.question
    passes_over = 0
    for place, step in enumerate(board.steps):
        if not step.dice:
            continue  # It is used on the way to the next die.
        at = match
        if step.offer and len(step.dice) > 1:
            at = Match(match.checkpoint)
            at.reply(step.offer)
        count = 1
        if len(step.dice) > 1 and at.question:
            count = _still_to_roll(at, player)
        if count > 0:
            in_part = not step.offer and count < len(step.dice)
            yield Roll(step.label, step.dice[0], count, passes_over, held=in_part)
        passes_over = place + 1


def _still_to_roll(match: Match[Any], player: str) -> int:
    """How many of the question's dice are the player's, and not yet in the hand."""
    assert match.question
    rollers, sides = match.game.rollers(match.question), match.question.dice[0]
    filled = [
        len(places_for(match.hand, sides, rollers[:slot])) for slot in range(len(rollers) + 1)
    ]
    return sum(r == player and filled[slot] == filled[slot + 1] for slot, r in enumerate(rollers))
