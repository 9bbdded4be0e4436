"""Corrects a roll that is named by its player and its die or ability."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.commands import Correct
from companion.engine.corrections.patches import patching
from companion.engine.corrections.saying import changed_roll, roll_name
from companion.engine.corrections.search import Spot, sources, turns_back
from companion.engine.display.log import dice_name
from companion.engine.input.command import read_answers
from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.items import Item, Number, TypedWord
from companion.engine.parsing.faces import faces_from
from companion.engine.parsing.words import Words, ascii_digits, whole_number
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.game import Illegal
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.moves import Move, faces_shown
from companion.engine.rules.question import Faces
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.text import count, fold

# Reads the new faces, once it is known how many dice the roll has, of what size, and whose it is.
FaceReader = Callable[[int, int, str], Faces]


class FoundRoll(Struct, frozen=True):
    """Dice that were rolled together: the move that typed each, and its place in that move."""

    spot: Spot
    dice: list[tuple[Spot, int]]
    sides: int
    name: str = ""


def fix_die(
    history: Projection, player: str, sides: int, read: FaceReader, turn: int | None
) -> Correct:
    """Change a player's latest roll of that size, held or played. With size 0, any size."""
    for spots in turns_back(history, turn):
        if roll := _latest_roll(history, spots, player, sides, unrolled_too=turn is not None):
            return with_faces(history, roll, player, read)
    what = f"rolled no d{sides}" if sides else "not thrown"
    cause = f"{history.last.roster.name(player)} has {what} {within(turn)}"
    if turn is None and (missed := last_unrolled(history, player, sides)):
        cause += f". For the one that was left out, end the line with: turn {missed}"
    raise Refusal(cause)


def last_unrolled(history: Projection, player: str, sides: int, turn: int | None = None) -> int:
    """The turn of a player's latest die of that size, if it was left unrolled. Otherwise 0."""
    for spots in turns_back(history, turn):
        for spot in reversed(spots):
            question = spot.played.question
            if spot.answer and (question.player, question.dice) == (player, (sides,)):
                return spot.played.turn_number if spot.played.is_unrolled else 0
    return 0


def within(turn: int | None) -> str:
    return "in this match" if turn is None else f"in turn {turn}"


def is_held_for(spot: Spot, player: str, ability: str) -> bool:
    return (spot.played.move.player, spot.played.move.ability) == (player, ability)


def still_held(history: Projection, unplayed: list[Spot]) -> list[Spot]:
    """Those that are in the hand now, and were not dropped with an earlier turn's."""
    now = history.last.latest.checkpoint
    return [s for s in unplayed if s.played.turn == now.serial and s.played.move in now.hand]


def _latest_roll(
    history: Projection, spots: list[Spot], player: str, sides: int, *, unrolled_too: bool
) -> FoundRoll | None:
    given, unplayed = sources(spots)
    held = still_held(history, unplayed)
    for index in reversed(range(len(spots))):
        spot = spots[index]
        move, question = spot.played.move, spot.played.question
        if isinstance(move, HeldDie):
            own = any(spot is other for other in held) and may_be_theirs(history, spot, player)
            if own and sides in (0, move.die):
                together = [
                    s for s in held if move.ability and is_held_for(s, player, move.ability)
                ]
                return held_roll(history, together or [spot])
        elif question.dice and sides in (0, question.dice[0]):
            slots = [slot for slot, roller in enumerate(question.rollers) if roller == player]
            if slots and (move.faces or (unrolled_too and spot.played.is_unrolled)):
                return played_roll(spot, given.get(index), slots)
    return None


def may_be_theirs(history: Projection, spot: Spot, player: str) -> bool:
    """A held die that has no name is the asked player's, unless they could not use it."""
    die, game = spot.played.move, history.last.latest.game
    if die.player:
        return die.player == player

    def could_use(who: str) -> bool:
        try:
            game.check_held(die.model_copy(update={"player": who}), ())
        except Illegal:
            return False
        return True

    asked = members_of(spot.played.question.player)
    return could_use(player) and (player in asked or not any(map(could_use, asked)))


def played_roll(spot: Spot, typed_at: list[Spot] | None, slots: Iterable[int]) -> FoundRoll:
    dice = [(typed_at[slot], 0) if typed_at else (spot, slot) for slot in slots]
    return FoundRoll(spot, dice, spot.played.question.dice[0])


def held_roll(history: Projection, spots: list[Spot]) -> FoundRoll:
    die = spots[0].played.move
    assert isinstance(die, HeldDie)
    purpose = f" for {history.last.offer_name(die.ability)}" if die.ability else ""
    name = dice_name((die.die,) * len(spots)) + purpose
    return FoundRoll(spots[0], [(spot, 0) for spot in spots], die.die, name)


def with_faces(history: Projection, roll: FoundRoll, player: str, read: FaceReader) -> Correct:
    at, question = roll.spot.snapshot(history), roll.spot.played.question
    name = roll.name or roll_name(replace(question, dice=(roll.sides,) * len(roll.dice)), at)
    faces = read(len(roll.dice), roll.sides, f"{history.last.roster.name(player)}'s {name}")
    moves: dict[tuple[int, int], tuple[Spot, Move]] = {}
    old: Faces = ()
    for (spot, slot), face in zip(roll.dice, faces, strict=True):
        _, move = moves.get((spot.number, spot.place), (spot, spot.played.move))
        was = faces_shown(move)
        old += was[slot : slot + 1]
        new = {"faces": (*was[:slot], face, *was[slot + 1 :]), "word": ""}
        update = {"face": face} if isinstance(move, HeldDie) else new
        moves[spot.number, spot.place] = spot, move.model_copy(update=update)
    return patching(moves.values(), changed_roll(player, name, at, old, faces))


def answers_and_turn(words: Words, unit: str = "turn") -> tuple[tuple[Item, ...], int | None]:
    """The rest of the line, without a `turn N` at its end, and that number."""
    items = read_answers(words).items
    match items:
        case (*answers, TypedWord(word), Number(digits)) if fold(word) in ("turn", unit):
            if (turn := whole_number(digits)) is not None:
                return tuple(answers), turn
    return items, None


def face_reader(items: tuple[Item, ...], now: Snapshot) -> FaceReader:
    def read(wanted: int, sides: int, whose: str) -> Faces:
        queue = ItemQueue(items, now.roster, [])
        typed = queue.digits(wanted, sides)
        if queue or len(typed) != wanted:
            raise Refusal(f"{whose} takes {count(wanted, 'face')}, from 1 to {sides}")
        return faces_from(typed, sides, whose)

    return read


def fix_labelled_die(words: Words, player: str, history: Projection) -> Correct | None:
    """The rest of a `fix NAME` line, if that is a die and its faces, as in `d8 7 turn 3`."""
    first = words.peek()
    die = first and re.fullmatch(r"\d?d(\d{1,3})(?:[=:](.*))?", ascii_digits(first.text))
    if not die:
        return None
    words.take()
    items, turn = answers_and_turn(words)
    typed = (TypedWord(die[2]), *items) if die[2] else items
    return fix_die(history, player, int(die[1]), face_reader(typed, history.last), turn)
