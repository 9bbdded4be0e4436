"""Finds the line that corrects a roll, an ability or a pick of the latest match."""

from collections.abc import Iterator

from msgspec import Struct

from companion.engine.commands import Correct
from companion.engine.corrections.rolls import may_be_theirs
from companion.engine.corrections.search import Spot, sources, turns_back
from companion.engine.display.log import dice_name, faces_text
from companion.engine.display.styled import MoveName
from companion.engine.entries.answers import Answers
from companion.engine.parsing.quoting import quoted
from companion.engine.replay.entry import spelled
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.question import Faces
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.language import reader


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
    """For each move that a name can reach, in the turns that entry `number` has a part in."""
    found: list[FixLine] = []
    if number <= history.start_of_match(len(history)):
        return found
    for turn in turns_back(history):
        if turn[-1].number < number:
            break
        if turn[0].number <= number:
            found[:0] = _fixes(history, turn)
    return list({(fix.number, fix.start, fix.end): fix for fix in found}.values())


class Rolled(Struct, frozen=True):
    """One player's dice in one move."""

    spot: Spot
    player: str
    sides: int
    faces: Faces
    # Where they were typed, as an entry's number and a place in it, and whose they are.
    typed_at: frozenset[tuple[int, int, str]]


def rolls_of(history: Projection, turn: list[Spot]) -> Iterator[Rolled]:
    """A die that was held is given where it was typed, and again where it was played."""
    given, _ = sources(turn)
    for index, spot in enumerate(turn):
        move, question = spot.played.move, spot.played.question
        own: dict[str, Faces] = {}
        if isinstance(move, HeldDie):
            sides = move.die
            for player in _holders(history, turn, spot, given):
                own[player] = (move.face,)
        elif move.faces:
            sides = question.dice[0]
            for roller, face in zip(question.rollers, move.faces, strict=False):
                own[roller] = (*own.get(roller, ()), face)
        for player, faces in own.items():
            places = ((s.number, s.place, player) for s in given.get(index, [spot]))
            yield Rolled(spot, player, sides, faces, frozenset(places))


def _holders(
    history: Projection, turn: list[Spot], spot: Spot, given: dict[int, list[Spot]]
) -> list[str]:
    """Whose a held die is: as it was named, or as it was played, or else whose it could be."""
    if spot.played.move.player:
        return [spot.played.move.player]
    for index, used in given.items():
        for slot, source in enumerate(used):
            if source is spot:
                return [turn[index].played.question.rollers[slot]]
    return [one for one in history.last.latest.game.players() if may_be_theirs(history, spot, one)]


def _fixes(history: Projection, turn: list[Spot]) -> Iterator[FixLine]:
    now, rolls = history.last, list(rolls_of(history, turn))
    for spot in turn:
        if spot.answer and spot.answer.figure is not None:
            yield _score_fix(now, spot, spot.answer)
        for roll in (roll for roll in rolls if roll.spot is spot):
            if line := line_for(history, roll):
                ability = spot.played.move.ability
                what = (
                    now.offer_name(ability)
                    if ability
                    else dice_name((roll.sides,) * len(roll.faces))
                )
                label = f"{now.roster.name(roll.player)}'s {what}: {faces_text(roll.faces)}"
                moves = tuple(MoveName(roll.player, roll.sides, face) for face in roll.faces)
                advice = "Type what it really showed"
                yield FixLine(spot.number, label, advice, line[0], "", line[1], moves)
    for spot in turn:
        if spot.answer and spot.answer.word and (fix := _word_fix(history, spot, spot.answer)):
            yield fix


def _score_fix(now: Snapshot, spot: Spot, answer: StoredAnswer) -> FixLine:
    who, end = now.roster.name(members_of(answer.player)[0]), f" round {spot.played.turn_number}"
    label = f"{now.roster.name(answer.player)}'s score: {answer.figure}"
    moves = (MoveName(answer.player),)
    return FixLine(
        spot.number, label, "Type what it really was", f"fix {quoted(who)} ", "", end, moves
    )


def _word_fix(history: Projection, spot: Spot, answer: StoredAnswer) -> FixLine | None:
    """Takes out an ability, or begins the change of a pick, if a line reaches this very one."""
    now, moves = history.last, (MoveName(answer.player, word=answer.word),)
    who, picks = now.roster.name(answer.player), spot.played.question.picks
    word = quoted(now.roster.name(answer.word)) if picks else answer.word
    ways = (
        (f"fix {answer.key if picks else quoted(who)} ", word, f"{who}'s pick: {word}"),
        (f"drop {quoted(who)} {word}", "", f"{who}'s {now.offer_name(answer.word)}"),
    )
    for start, old, label in ways:
        for end in ("", f" turn {spot.played.turn_number}"):
            if (spot.number, spot.place) in _patched_by(f"{start}{old}{end}", history):
                advice = "Type who it really was" if old else "Enter takes it out"
                return FixLine(spot.number, label, advice, start, old, end, moves)
    return None


def _patched_by(line: str, history: Projection) -> set[tuple[int, int]]:
    """The moves that a line would change."""
    try:
        command = reader.read(line, history, [])
    except Refusal:
        return set()
    patches = command.patches if isinstance(command, Correct) else ()
    return {(patch.number, patch.place) for patch in patches}


def line_for(history: Projection, roll: Rolled) -> tuple[str, str] | None:
    """The plainest line that is read as this very roll: what goes before its faces, and after."""
    who, typed_at = quoted(history.last.roster.name(roll.player)), {at[:2] for at in roll.typed_at}
    for what in dict.fromkeys((roll.spot.played.move.ability, "", f"d{roll.sides}")):
        start = spelled("fix", who, what) + " "
        for end in ("", f" turn {roll.spot.played.turn_number}"):
            if typed_at & _patched_by(f"{start}{faces_text(roll.faces)}{end}", history):
                return start, end
    return None


def line_with(history: Projection, roll: Rolled, faces: str) -> str:
    """The line that gives a roll other faces, or nothing if there is none.

    No name reaches the first of a defender's two d8s, so that takes its entry's number.
    """
    if line := line_for(history, roll):
        return f"{line[0]}{faces}{line[1]}"
    (number, place, _), *others = roll.typed_at
    entry = history.entries[number - 1]
    if others or not faces.isdecimal() or not isinstance(entry, Answers):
        return ""
    moves = list(entry.answers)
    new = {"face": int(faces)} if isinstance(moves[place], HeldDie) else {"faces": (int(faces),)}
    moves[place] = moves[place].model_copy(update=new)
    mended = entry.model_copy(update={"answers": tuple(moves)})
    return f"fix {number} {mended.spell(history.at(number - 1))}"
