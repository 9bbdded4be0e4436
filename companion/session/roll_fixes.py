"""Finds the line that corrects a roll of the latest match, for a roll that has been picked."""

from collections.abc import Iterator

from msgspec import Struct

from companion.engine.corrections.rolls import fix_ability, fix_die
from companion.engine.corrections.search import Spot, sources, turns_back
from companion.engine.display.log import dice_name, faces_text
from companion.engine.parsing.quoting import quoted
from companion.engine.replay.projection import Projection
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.question import Faces
from companion.engine.rules.sides import members_of
from companion.errors import Refusal


class RollFix(Struct, frozen=True):
    """A roll of entry `number`. The line that corrects it is `start`, the new faces and `end`."""

    number: int
    faces: Faces
    label: str
    start: str
    end: str


def fixes_in_turn(history: Projection, number: int) -> list[RollFix]:
    """For each roll that a name can reach, in the turns that entry `number` has a part in."""
    found: list[RollFix] = []
    if number <= history.start_of_match(len(history)):
        return found
    for turn in turns_back(history):
        if turn[-1].number < number:
            break
        if turn[0].number <= number:
            found[:0] = _fixes(history, turn)
    return list({(fix.number, fix.start, fix.end): fix for fix in found}.values())


def _fixes(history: Projection, turn: list[Spot]) -> Iterator[RollFix]:
    now, (given, _) = history.last, sources(turn)
    assert now.info and now.match
    seated = [player for side in now.match.game.figures() for player in members_of(side)]
    for index, spot in enumerate(turn):
        move, question = spot.played.move, spot.played.question
        own: dict[str, Faces] = {}
        if isinstance(move, HeldDie):
            sides = move.die
            own = dict.fromkeys([move.player] if move.player else seated, (move.face,))
        elif move.faces:
            sides = question.dice[0]
            for roller, face in zip(question.rollers, move.faces, strict=False):
                own[roller] = (*own.get(roller, ()), face)
        typed_at = {(source.number, source.place) for source in given.get(index, [spot])}
        for player, faces in own.items():
            if line := _line(history, spot, player, sides, typed_at):
                ability = now.ability_name(move.ability) if move.ability else ""
                what = ability or dice_name((sides,) * len(faces))
                label = f"{now.roster.name(player)}'s {what}: {faces_text(faces)}"
                yield RollFix(spot.number, faces, label, *line)


def _line(
    history: Projection, spot: Spot, player: str, sides: int, typed_at: set[tuple[int, int]]
) -> tuple[str, str] | None:
    """The plainest wording that the corrector takes to mean this very roll."""
    now, ability = history.last, spot.played.move.ability
    assert now.info
    die = f"d{sides} " if now.info.spec.characters else ""
    for by_ability in (True, False) if ability else (False,):
        for turn in (None, spot.played.turn_number):
            try:
                if by_ability:
                    correction = fix_ability(history, player, ability, _any_faces, turn)
                else:
                    correction = fix_die(history, player, sides if die else 0, _any_faces, turn)
            except Refusal:
                continue
            if typed_at & {(patch.number, patch.place) for patch in correction.patches}:
                what = f"{ability} " if by_ability else die
                end = "" if turn is None else f" turn {turn}"
                return f"fix {quoted(now.roster.name(player))} {what}", end
    return None


def _any_faces(dice: int, _sides: int, _whose: str) -> Faces:
    return (1,) * dice
