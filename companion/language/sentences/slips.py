"""Sentences about a wrong die, such as "Joe's 7 was a 1", as `fix` lines."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from companion.engine.corrections.search import turns_back
from companion.engine.dialect import dialect_of
from companion.engine.parsing.faces import split_throw
from companion.engine.phrasebook import Sentence
from companion.language.fix_lines import Rolled, line_for, rolls_of
from companion.language.sentences.play import answers
from companion.text import count

# How many turns are searched for a face that may never have been rolled.
_LOOK_BACK = 60


def _split(sentence: Sentence, tokens: str) -> tuple[str, str, str] | None:
    """What a roll is called by, each of which may be left out: a player, a die and its old faces.

    None if the tokens hold anything else.
    """
    dice = dialect_of(sentence.now).phrasebook.dice
    words = [word for word in tokens.split() if word not in ("roll", "use", "on", "in")]
    names = [word for word in words if word[0] == "@"]
    faces = [word for word in words if word[0].isdecimal() and "d" not in word]
    kinds = [word for word in words if word not in names + faces]
    is_known = all(kind in dice or kind[0] == "&" or kind[-1].isdecimal() for kind in kinds)
    if names[1:] or not is_known or any(kind[0] == "?" for kind in kinds):
        return None
    # In "volley d20" or "attack d10", the first says more.
    return sentence.player("".join(names)), "".join(kinds[:1]), " ".join(faces)


def _is_kind(sentence: Sentence, kind: str, sides: int, ability: str) -> bool:
    if kind.startswith("&"):
        return ability == kind[1:]
    if own := dialect_of(sentence.now).phrasebook.dice.get(kind):
        return sides == own and not ability
    return not kind or kind.endswith(f"d{sides}")


def _faces(typed: str, roll: Rolled) -> list[str]:
    words = typed.split()
    return words if words[1:] else split_throw(typed, len(roll.faces), roll.sides)


def _shows(roll: Rolled, old: str) -> bool:
    shown, faces = list(map(str, roll.faces)), _faces(old, roll)
    return sorted(faces) == sorted(shown) or (len(faces) == 1 and faces[0] in shown)


def _changed(roll: Rolled, old: str, new: str) -> str:
    """The roll's new faces. Of several dice that show the same face, any will do."""
    if not old or len(_faces(old, roll)) == len(roll.faces):
        return new
    shown = list(map(str, roll.faces))
    shown[shown.index(old)] = new
    return " ".join(shown)


def _meant(sentence: Sentence, player: str, kind: str, old: str) -> list[Rolled]:
    """The rolls that fit, in the latest turn that has one. "That 3" is in the very last."""
    for turn in islice(
        turns_back(sentence.history, sentence.turn), _LOOK_BACK if player or kind else 1
    ):
        rolls = [
            roll
            for roll in rolls_of(sentence.history, turn)
            if player in ("", roll.player)
            and _is_kind(sentence, kind, roll.sides, roll.spot.played.move.ability)
            and (not old or _shows(roll, old))
        ]
        # A held die is listed where it was typed, and again where it was played.
        rolls = list({roll.typed_at: roll for roll in rolls}.values())
        if rolls and kind and not old:
            return rolls[-1:] if not kind.startswith("&") else _latest_use(rolls)
        if rolls:
            return rolls if old or player else _last_entry(rolls)
    return []


def _latest_use(rolls: list[Rolled]) -> list[Rolled]:
    """An ability's first roll, by whoever used it last."""
    return [next(roll for roll in rolls if roll.player == rolls[-1].player)]


def _last_entry(rolls: list[Rolled]) -> list[Rolled]:
    return [roll for roll in rolls if roll.spot.number == rolls[-1].spot.number]


def fixes(sentence: Sentence, which: str, new: str, was_not: str = "") -> list[str]:
    """The `fix` lines for a roll that the tokens of `which` name, and that really showed `new`."""
    called = _split(sentence, which)
    if called is None or sentence.now.info is None:
        return []
    player, kind, old = called
    old = old or was_not
    rolls = _meant(sentence, player, kind, old)
    lines = [
        f"{line[0]}{_changed(roll, old, new)}{line[1]}"
        for roll in rolls
        if (line := line_for(sentence.history, roll))
    ]
    if old and rolls[1:]:
        raise sentence.refusal(f"{count(len(rolls), 'roll')} in that turn showed {old}", *lines)
    if old and not rolls and player:
        raise sentence.refusal(f"{sentence.now.roster.name(player)} has rolled no {old} lately")
    # "His last turn" may be further back than the last.
    is_elsewhere = sentence.turn is not None and player and not rolls
    if is_elsewhere and (latest := fixes(replace(sentence, turn=None), which, new, was_not)):
        raise sentence.refusal(f"There is no such roll in turn {sentence.turn}", *latest)
    if kind and player and not rolls:  # The plain line's refusal will say why.
        sides = dialect_of(sentence.now).phrasebook.dice.get(kind)
        what = f"d{sides}" if sides else sentence.plain(kind)
        return [f"fix {sentence.plain(_name_in(which))} {what} {new}{sentence.when}"]
    return lines


def _name_in(tokens: str) -> str:
    return next(token for token in tokens.split() if token[0] == "@")


def was(sentence: Sentence, which: str, new: str) -> Iterable[str]:
    """With "was", the very roll that is being asked for could be meant too."""
    called, question = _split(sentence, which), sentence.question
    earlier = fixes(sentence, which, new)
    if called is None or question is None or not question.dice or called[2]:
        return earlier
    player, kind, _ = called
    is_asked = player in ("", question.player) and bool(player or kind)
    if is_asked and _is_kind(sentence, kind, question.dice[0], question.ability):
        die = "" if question.dice[1:] or question.ability else f"d{question.dice[0]}"
        return [*answers(sentence, f"{die} {new}"), *earlier]
    return earlier


def old_then_new(sentence: Sentence, name: str, faces: str) -> Iterable[str]:
    """`fix Joe 7 1`. With one face there is no telling which die is meant."""
    old, *new = faces.split()
    if len(new) == 1:
        return fixes(sentence, f"{name} {old}", new[0])
    lines = [] if new else fixes(sentence, name, old)
    if lines and dialect_of(sentence.now).phrasebook.dice:
        raise sentence.refusal("Say which die it was", *lines)
    return lines
