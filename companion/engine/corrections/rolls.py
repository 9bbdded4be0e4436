"""Corrects a roll that is named by its player and its die or ability."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.commands import Correct
from companion.engine.corrections.saying import changed_roll, roll_name
from companion.engine.corrections.search import Spot, last_use, sources, turns_back
from companion.engine.display.log import dice_name
from companion.engine.entries.answers import Answers
from companion.engine.replay.entry import Entry
from companion.engine.replay.projection import Projection
from companion.engine.rules.game import Illegal
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.moves import Move, faces_shown
from companion.engine.rules.question import Faces
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from events.corrections import Patch

# Reads the new faces, once it is known how many dice the roll has, of what size, and whose it is.
FaceReader = Callable[[int, int, str], Faces]


class _Roll(Struct, frozen=True):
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
            return _changed(history, roll, player, read)
    what = f"rolled no d{sides}" if sides else "not thrown"
    raise Refusal(f"{history.last.roster.name(player)} has {what} {_within(turn)}")


def fix_ability(
    history: Projection, player: str, ability: str, read: FaceReader, turn: int | None
) -> Correct:
    """Change the first roll of a player's latest use of an ability, even one that still waits."""
    name, whose = history.last.ability_name(ability), history.last.roster.name(player)
    for spots in turns_back(history, turn):
        given, unplayed = sources(spots)
        waiting = [s for s in _still_held(history, unplayed) if _is_for(s, player, ability)]
        if waiting:
            return _changed(history, _held_roll(history, waiting), player, read)
        if (index := last_use(spots, player, ability)) is None:
            continue
        for later, spot in enumerate(spots[index + 1 :], index + 1):
            if spot.answer and spot.answer.ability == ability and spot.answer.player == player:
                slots = range(len(spot.played.question.dice))
                return _changed(history, _played_roll(spot, given.get(later), slots), player, read)
        raise Refusal(f"{whose}'s {name} has no roll to change")
    raise Refusal(f"{whose} has not used {name} {_within(turn)}: forgot puts it in")


def _within(turn: int | None) -> str:
    return "in this match" if turn is None else f"in turn {turn}"


def _is_for(spot: Spot, player: str, ability: str) -> bool:
    return (spot.played.move.player, spot.played.move.ability) == (player, ability)


def _still_held(history: Projection, unplayed: list[Spot]) -> list[Spot]:
    """Those that are in the hand now, and were not dropped with an earlier turn's."""
    now = history.last.checkpoint
    assert now
    return [s for s in unplayed if s.played.turn == now.serial and s.played.move in now.hand]


def _latest_roll(
    history: Projection, spots: list[Spot], player: str, sides: int, *, unrolled_too: bool
) -> _Roll | None:
    given, unplayed = sources(spots)
    held = _still_held(history, unplayed)
    for index in reversed(range(len(spots))):
        spot = spots[index]
        move, question = spot.played.move, spot.played.question
        if isinstance(move, HeldDie):
            own = any(spot is other for other in held) and _may_be_theirs(history, spot, player)
            if own and sides in (0, move.die):
                together = [s for s in held if move.ability and _is_for(s, player, move.ability)]
                return _held_roll(history, together or [spot])
        elif question.dice and sides in (0, question.dice[0]):
            slots = [slot for slot, roller in enumerate(question.rollers) if roller == player]
            if slots and (move.faces or (unrolled_too and spot.played.is_unrolled)):
                return _played_roll(spot, given.get(index), slots)
    return None


def _may_be_theirs(history: Projection, spot: Spot, player: str) -> bool:
    """A held die that has no name is the asked player's, unless they could not use it."""
    die, match = spot.played.move, history.last.match
    assert isinstance(die, HeldDie) and match
    if die.player:
        return die.player == player

    def could_use(who: str) -> bool:
        try:
            match.game.check_held(die.die, who)
        except Illegal:
            return False
        return True

    asked = members_of(spot.played.question.player)
    return could_use(player) and (player in asked or not any(map(could_use, asked)))


def _played_roll(spot: Spot, typed_at: list[Spot] | None, slots: Iterable[int]) -> _Roll:
    dice = [(typed_at[slot], 0) if typed_at else (spot, slot) for slot in slots]
    return _Roll(spot, dice, spot.played.question.dice[0])


def _held_roll(history: Projection, spots: list[Spot]) -> _Roll:
    die = spots[0].played.move
    assert isinstance(die, HeldDie)
    purpose = f" for {history.last.ability_name(die.ability)}" if die.ability else ""
    name = dice_name((die.die,) * len(spots)) + purpose
    return _Roll(spots[0], [(spot, 0) for spot in spots], die.die, name)


def _changed(history: Projection, roll: _Roll, player: str, read: FaceReader) -> Correct:
    at, question = roll.spot.snapshot(history), roll.spot.played.question
    name = roll.name or roll_name(replace(question, dice=(roll.sides,) * len(roll.dice)), at)
    faces = read(len(roll.dice), roll.sides, f"{history.last.roster.name(player)}'s {name}")
    moves: dict[tuple[int, int], Move] = {}
    old: Faces = ()
    for (spot, slot), face in zip(roll.dice, faces, strict=True):
        move = moves.get((spot.number, spot.place), spot.played.move)
        was = faces_shown(move)
        old += was[slot : slot + 1]
        new = {"faces": (*was[:slot], face, *was[slot + 1 :]), "word": ""}
        update = {"face": face} if isinstance(move, HeldDie) else new
        moves[spot.number, spot.place] = move.model_copy(update=update)
    patches: tuple[Patch[Entry], ...] = tuple(
        Patch(number=number, place=place, count=1, parts=Answers(answers=(move,)))
        for (number, place), move in sorted(moves.items())
    )
    said = changed_roll(player, name, at, old, faces)
    return Correct("fix", patches[0].number, patches=patches, said=said)
