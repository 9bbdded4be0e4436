"""Finds the line that corrects a roll of the latest match, for a roll that has been picked."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from companion.engine.corrections.search import Spot, sources, turns_back
from companion.engine.dialect import dialect_of
from companion.engine.display.log import dice_name, faces_text
from companion.engine.display.styled import MoveName
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import spelled
from companion.engine.replay.projection import Projection
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.question import Faces
from companion.engine.rules.sides import members_of
from companion.errors import Refusal


class FixLine(Struct, frozen=True):
    """A line that corrects entry `number`: `start`, what is typed over `old`, and `end`."""

    number: int
    label: str
    # What to type. Empty if the line is whole.
    advice: str
    start: str
    old: str = ""
    end: str = ""
    # How the log's lines refer to that part.
    moves: tuple[MoveName, ...] = ()


def fixes_in_turn(history: Projection, number: int) -> list[FixLine]:
    """For each roll that a name can reach, in the turns that entry `number` has a part in."""
    found: list[FixLine] = []
    if number <= history.start_of_match(len(history)):
        return found
    for turn in turns_back(history):
        if turn[-1].number < number:
            break
        if turn[0].number <= number:
            found[:0] = _fixes(history, turn)
    return list({(fix.number, fix.start, fix.end): fix for fix in found}.values())


def _fixes(history: Projection, turn: list[Spot]) -> Iterator[FixLine]:
    now, (given, _) = history.last, sources(turn)
    seated = now.latest.game.players()
    for index, spot in enumerate(turn):
        move, question = spot.played.move, spot.played.question
        own: dict[str, Faces] = {}
        if spot.answer and spot.answer.figure is not None:
            who, round = now.roster.name(members_of(move.player)[0]), spot.played.turn_number
            label = f"{now.roster.name(move.player)}'s score: {spot.answer.figure}"
            start, end = f"fix {quoted(who)} ", f" round {round}"
            yield FixLine(
                spot.number,
                label,
                "Type what it really was",
                start,
                "",
                end,
                (MoveName(move.player),),
            )
        if isinstance(move, HeldDie):
            sides = move.die
            own = dict.fromkeys([move.player] if move.player else seated, (move.face,))
        elif move.faces:
            sides = question.dice[0]
            for roller, face in zip(question.rollers, move.faces, strict=False):
                own[roller] = (*own.get(roller, ()), face)
        typed_at = {(source.number, source.place) for source in given.get(index, [spot])}
        for player, faces in own.items():
            if line := _line(history, spot, player, sides, faces, typed_at):
                ability = now.offer_name(move.ability) if move.ability else ""
                what = ability or dice_name((sides,) * len(faces))
                label = f"{now.roster.name(player)}'s {what}: {faces_text(faces)}"
                moves = tuple(MoveName(player, sides, face) for face in faces)
                advice = "Type what it really showed"
                yield FixLine(spot.number, label, advice, line[0], "", line[1], moves)


def _line(
    history: Projection,
    spot: Spot,
    player: str,
    sides: int,
    faces: Faces,
    typed_at: set[tuple[int, int]],
) -> tuple[str, str] | None:
    """The plainest wording that is read as this very roll."""
    now = history.last
    for what in dict.fromkeys((spot.played.move.ability, "", f"d{sides}")):
        for end in ("", f" turn {spot.played.turn_number}"):
            with suppress(Refusal):
                words = Words(f"{what} {faces_text(faces)}{end}")
                patches = dialect_of(now).fix(words, player, history).patches
                if typed_at & {(patch.number, patch.place) for patch in patches}:
                    return spelled("fix", quoted(now.roster.name(player)), what) + " ", end
    return None
