"""Sentences about a wrong die, such as "Joe's 7 was a 1", as `fix` lines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.corrections.search import Spot, turns_back
from companion.engine.dialect import dialect_of
from companion.engine.parsing.faces import split_throw
from companion.engine.phrasebook import ORDINALS, Sentence, compiled
from companion.engine.replay.entry import spelled
from companion.engine.rules.question import PASS
from companion.engine.rules.sides import members_of
from companion.language.fix_lines import Rolled, line_with, rolls_of
from companion.language.sentences.kinds.play import answers, play, with_dice_counted
from companion.language.sentences.vocabulary import LAST_ROUND
from companion.text import count

# How many turns are searched for a face that may never have been rolled.
_LOOK_BACK = 60
# What may stand in such a sentence, and says nothing of which roll is meant.
_PASSING = {"roll", "reroll", "get", "use", "was", "fix", "back", "go", "lately"}
_PASSING |= {"on", "in", "for", "from", "to", "again", "game"}


class Slip(Struct, frozen=True):
    """What a sentence calls a roll by, any of which may be left out, and what it really showed."""

    new: str
    player: str = ""
    # An ability, a die, or one of the game's words for a die.
    kind: str = ""
    old: str = ""
    ordinal: str = ""
    # The player whose roll it answered.
    against: str = ""


def _slip(sentence: Sentence) -> Slip | None:
    """None if the sentence holds anything else."""
    tokens = with_dice_counted(sentence.without(), sentence)
    tokens = compiled("1 for NAME? PLURAL").sub(
        lambda one: f"{one[1] or ''} {one[2][:-1]} ", tokens
    )
    if re.search(r"(?i)\bone of\b", sentence.line):
        tokens = compiled("^ 1 for").sub("", tokens)
    if compiled("was N REST was N").search(tokens):  # It is about two rolls.
        return None
    old = against = ""
    if foe := compiled("vs NAME attack?").search(tokens):
        against, tokens = sentence.player(foe[1]), tokens.replace(foe[0], "")
    if (earlier := compiled("OLD").search(tokens)) and compiled("N").search(tokens, earlier.end()):
        old, tokens = earlier[1][1:], tokens.replace(earlier[0], "", 1)
    if "oops" in sentence.cues and (misread := compiled("OLD was $").search(tokens)):
        old, tokens = misread[1][1:], tokens[: misread.start()]
    tokens = tokens.replace("#", "")
    if "reroll" in sentence.tokens:
        tokens = compiled("reason on|at N").sub(r"\1 ", tokens)
        tokens = compiled("reason").sub("", tokens)
    if denied := compiled("not FACES").search(tokens):
        old, tokens = denied[1], tokens.replace(denied[0], "")
    if changed := compiled("FACES REST? was|to|reroll roll|get|for? FACES").search(tokens):
        old, tokens = changed[1], tokens.replace(f"{changed[1]} ", "", 1)
    runs = compiled("FACES").findall(tokens)
    words = [word for word in compiled("FACES").sub("", tokens).split() if word not in _PASSING]
    names = list(dict.fromkeys(word for word in words if word[0] == "@"))
    ordinals = [word for word in words if word in ORDINALS]
    dice = [word for word in words if re.fullmatch(r"\d?d\d+", word)]
    kinds = list(dict.fromkeys(word for word in words if word not in names + ordinals + dice))
    own = dialect_of(sentence.now).phrasebook.dice
    is_known = all(kind in own or kind[0] == "&" for kind in kinds)
    if len(runs) != 1 or names[1:] or ordinals[1:] or kinds[1:] or dice[1:] or not is_known:
        return None
    # In "volley d20" or "attack d10", the word says more than the die.
    kind = "".join(kinds or dice)
    return Slip(runs[0], sentence.player("".join(names)), kind, old, "".join(ordinals), against)


def _is_kind(sentence: Sentence, kind: str, sides: int, ability: str) -> bool:
    if kind.startswith("&"):
        return ability == kind[1:]
    if own := dialect_of(sentence.now).phrasebook.dice.get(kind):
        return sides == own and not ability
    return not kind or kind.endswith(f"d{sides}")


def _faces(typed: str, roll: Rolled) -> list[str]:
    words = typed.split()
    return words if words[1:] else split_throw(typed, len(roll.faces), roll.sides)


def shows(roll: Rolled, old: str) -> bool:
    shown, faces = list(map(str, roll.faces)), _faces(old, roll)
    return Counter(faces) <= Counter(shown)


def _is_one_die(sentence: Sentence, slip: Slip) -> bool:
    """Whether it is like "Sam's second die was a 4", where every roll is of several dice."""
    is_named = re.search(rf"(?i)\b{slip.ordinal} (die|dice|one)\b", sentence.line)
    return bool(slip.ordinal and is_named) and not dialect_of(sentence.now).phrasebook.dice


def _changed(sentence: Sentence, roll: Rolled, slip: Slip) -> str:
    """The roll's new faces. Of several dice that show the same face, any will do."""
    shown = list(map(str, roll.faces))
    if len(_faces(slip.new, roll)) == len(shown):
        return slip.new
    if slip.old and len(old := _faces(slip.old, roll)) < len(shown):
        for face in old[1:]:
            shown.remove(face)
        shown[shown.index(old[0])] = slip.new
    elif _is_one_die(sentence, slip) and shown[ORDINALS.index(slip.ordinal) :]:
        shown[ORDINALS.index(slip.ordinal)] = slip.new
    else:
        return slip.new
    return " ".join(shown)


def _fitting(sentence: Sentence, slip: Slip, turn: list[Spot]) -> list[Rolled]:
    every = list(rolls_of(sentence.history, turn))
    rolls = (
        roll
        for place, roll in enumerate(every)
        if slip.player in ("", roll.player)
        and _is_kind(sentence, slip.kind, roll.sides, roll.spot.played.move.ability)
        and (not slip.against or slip.against == _opponent(every, place))
    )
    # A held die is listed where it was typed, and again where it was played.
    return list({roll.typed_at: roll for roll in rolls}.values())


def _opponent(rolls: list[Rolled], place: int) -> str:
    """Whoever on another side rolled last before that roll, or else first after it."""
    side = members_of(rolls[place].spot.played.side)
    nearest = [roll.player for roll in (*reversed(rolls[:place]), *rolls[place:])]
    return next((one for one in nearest if (one in side) != (rolls[place].player in side)), "")


def _meant(sentence: Sentence, slip: Slip) -> list[Rolled]:
    """The rolls that fit, in the latest turn that has one. "That 3" is in the very last."""
    turns = turns_back(sentence.history, sentence.turn)
    if LAST_ROUND.search(sentence.line) and sentence.now.running:
        turns = (turn for turn in turns if turn[0].played.turn != sentence.now.turn_serial)
    if slip.ordinal and not _is_one_die(sentence, slip):
        # It may count from the start of the match or, if that has several, of their last turn.
        by_turn = list(filter(None, (_fitting(sentence, slip, turn) for turn in turns)))
        every = [roll for rolls in reversed(by_turn) for roll in rolls]
        spans = [every, *(rolls for rolls in by_turn[:1] if rolls[1:] and rolls != every)]
        counted = (roll for rolls in spans for roll in rolls[ORDINALS.index(slip.ordinal) :][:1])
        return [roll for roll in counted if not slip.old or shows(roll, slip.old)]
    for turn in islice(turns, _LOOK_BACK if slip.player or slip.kind else 1):
        rolls = [r for r in _fitting(sentence, slip, turn) if not slip.old or shows(r, slip.old)]
        if rolls and slip.kind and not slip.old:
            return rolls[-1:] if not slip.kind.startswith("&") else _latest_use(rolls)
        if rolls:
            return rolls if slip.old or slip.player else _last_entry(rolls)
    return []


def _latest_use(rolls: list[Rolled]) -> list[Rolled]:
    """An ability's first roll, by whoever used it last."""
    return [next(roll for roll in rolls if roll.player == rolls[-1].player)]


def _last_entry(rolls: list[Rolled]) -> list[Rolled]:
    return [roll for roll in rolls if roll.spot.number == rolls[-1].spot.number]


def _lines(sentence: Sentence, slip: Slip, rolls: list[Rolled]) -> list[str]:
    lines = (line_with(sentence.history, roll, _changed(sentence, roll, slip)) for roll in rolls)
    return list(filter(None, lines))


def fixes(sentence: Sentence, slip: Slip) -> list[str]:
    """The `fix` lines that a slip could mean, or the reason why it fits no one roll."""
    if sentence.now.info is None:
        return []
    rolls, player = _meant(sentence, slip), slip.player
    # Of a roll that is named with its old face, "last turn" may be that player's own last.
    if not rolls and slip.old and sentence.turn and "last turn" in sentence.line:
        rolls = _meant(replace(sentence, turn=sentence.turn - 1), slip)
    lines = _lines(sentence, slip, rolls)
    if slip.old and rolls[1:]:
        raise sentence.refusal(
            f"{count(len(rolls), 'roll')} in that turn showed {slip.old}", *lines
        )
    if rolls or not player or slip.ordinal:
        return lines
    if slip.old:
        who, when = sentence.now.roster.name(player), sentence.when
        # "His last turn" may be further back than the last.
        undated = _lines(sentence, slip, _meant(replace(sentence, turn=None), slip)) if when else []
        cause = f"{who} has rolled no {slip.old} {f'in{when}' if when else 'lately'}"
        raise sentence.refusal(cause, *undated)
    # The plain line's refusal will say why there is none.
    sides = dialect_of(sentence.now).phrasebook.dice.get(slip.kind)
    what = f"d{sides}" if sides else sentence.plain(slip.kind)
    return [spelled("fix", sentence.name(player), what, slip.new) + sentence.when]


def _as_the_answer(sentence: Sentence, slip: Slip) -> Iterable[str]:
    """With "was", the very roll that is being asked for could be meant too."""
    question = sentence.question
    if question is None or not question.dice or slip.old or not sentence.may_be_now:
        return []
    is_open = "retry" in sentence.cues or (question.ability and not _just_rolled(sentence))
    is_asked = slip.player in ("", question.player) and bool(slip.player or slip.kind or is_open)
    if is_asked and _is_kind(sentence, slip.kind, question.dice[0], question.ability):
        die = "" if question.dice[1:] or question.ability else f"d{question.dice[0]}"
        return [] if slip.ordinal else answers(sentence, f"{die} {slip.new}")
    return []


def _just_rolled(sentence: Sentence) -> bool:
    """Whether the last entry ended with a roll, and not with the name of an ability."""
    return any(answer.faces for answer in sentence.last_answers[-1:])


def wrong_die(sentence: Sentence, _: str) -> Iterator[str]:
    """A roll is a correction only with was, actually, really or fix. Other hints only offer one."""
    is_sorry = "oops" in sentence.cues or ("no" in sentence.cues and not _may_pass(sentence))
    is_sorry |= "reroll" in sentence.tokens and not sentence.asks("reroll", "initiative")
    is_hinted = sentence.is_mend or "not" in sentence.tokens or sentence.is_past
    # A number straight after `fix` is an entry's, and that line has been refused as such.
    by_number = re.match(r"(?i)fix \d", sentence.line)
    if by_number or not (is_sorry or is_hinted) or (slip := _slip(sentence)) is None:
        return
    if "retry" in sentence.cues and (again := _retried(sentence, slip)):
        yield from again
    elif "mend" in sentence.cues:
        now = list(_as_the_answer(sentence, slip))
        yield from now
        if slip.player or slip.kind or not now:
            yield from fixes(sentence, slip)
    elif sentence.now.info and (lines := _lines(sentence, slip, rolls := _meant(sentence, slip))):
        now = [] if sentence.is_past else list(filter(sentence.accepts, play(sentence)))
        if not now and re.search(r"(?i)\bwas cocked\b", sentence.line):
            yield from lines
        elif not now:
            raise sentence.refusal("A roll is mended only with was, actually or fix", *lines)
        elif is_hinted or rolls[-1].spot in next(turns_back(sentence.history)):
            is_asked_for = "reroll" in sentence.tokens and slip.player
            likelier_first = (*now, *lines) if is_asked_for else (*lines, *now)
            raise sentence.refusal("That could mend a roll, or be the next", *likelier_first)


def _retried(sentence: Sentence, slip: Slip) -> list[str]:
    """The roll that has just been refused, unless the sentence is about another."""
    is_other = (slip.old and _meant(sentence, slip)) or (slip.kind and "mend" in sentence.cues)
    plainly = replace(sentence, cues=sentence.cues - {"actually"})
    return [] if is_other else list(_as_the_answer(plainly, replace(slip, old="")))


def _may_pass(sentence: Sentence) -> bool:
    """Whether a "no" can only be a pass: no die is asked for, and the next move is named."""
    question = sentence.question
    has_next = "&" in sentence.without() or "attack" in sentence.tokens
    return question is not None and PASS in question.offers and not question.dice and has_next


def entry_or_face(sentence: Sentence, old: str, new: str) -> Iterable[str]:
    """`fix 9 to 1` could be about entry 9, or a die that showed 9."""
    if not sentence.line.lower().startswith("fix"):
        return []
    return [*fixes(sentence, Slip(new, old=old)), f"fix {old} {new}"]


def old_then_new(sentence: Sentence, name: str, faces: str) -> Iterable[str]:
    """`fix Joe 7 1`. With one face there is no telling which die is meant."""
    (old, *new), player = faces.split(), sentence.player(name)
    if "mend" not in sentence.cues or new[1:]:
        return []
    if new:
        return fixes(sentence, Slip(new[0], player, old=old))
    lines = fixes(sentence, Slip(old, player))
    if lines and dialect_of(sentence.now).phrasebook.dice:
        raise sentence.refusal("Say which die it was", *lines)
    return lines
