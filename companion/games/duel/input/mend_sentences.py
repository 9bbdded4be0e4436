"""The duel's sentences about an ability that was forgotten or never used, or a wrong pick."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from companion.engine.corrections.rolls import is_held_for, last_unrolled
from companion.engine.corrections.search import Spot, turns_back
from companion.engine.dialect import dialect_of
from companion.engine.display.log import faces_text
from companion.engine.phrasebook import Pattern, Sentence, compiled, spaced
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.question import PASS
from companion.errors import Refusal
from companion.games.duel.input.forgotten import last_use
from companion.games.duel.rules.content.ability import ATTACK
from companion.games.duel.rules.content.races import RACE_DIE
from companion.games.duel.rules.turn.blow import GUARD_DIE, WEAPON_DIE


def _forgot(sentence: Sentence, rest: str) -> list[str]:
    """`rest` is an ability, its faces and perhaps a name. With none, it is any player's."""
    tokens = [token for token in rest.split() if not re.fullmatch(r"\d?d\d+", token)]
    names = {sentence.player(token) for token in tokens if token[0] == "@"}
    abilities = list(dict.fromkeys(token for token in tokens if token[0] == "&"))
    faces = [token for token in tokens if token[0].isdecimal()]
    if len(names) > 1 or len(abilities) != 1 or f"forgot d{RACE_DIE} " in sentence.without():
        return []
    if any(token[0] not in "@&" and token not in faces for token in tokens):
        return []
    if "have" in sentence.tokens and not faces:  # "She forgot she had Volley" is only a remark.
        return []
    duel = sentence.now.latest.game
    knowing = (player for player in duel.players() if abilities[0][1:] in duel.known(player))
    line = sentence.plain(" ".join([*abilities, *faces])) + sentence.when
    return [f"forgot {sentence.name(player)} {line}" for player in names or knowing]


def _used_after_all(sentence: Sentence, rest: str) -> Iterable[str]:
    """An ability with its dice, in a sentence that may put it back."""
    words, cues = set(sentence.tokens), sentence.cues
    was_passed = PASS in words and ("not" in words or sentence.is_mend or "oops" in cues)
    # After the ability, "misses" is what its die did.
    before = set(takewhile(lambda token: token[0] != "&", sentence.tokens))
    offers = sentence.question.offers if sentence.question else ()
    is_added = "add" in words and not any(f"&{offer}" in words for offer in offers)
    is_left_out = is_added or "forgot" in words or "miss" in before
    if was_passed or (is_left_out and "not" not in words):
        return _forgot(sentence, rest)
    is_use = (
        bool({"use", "shoot", "have", "want"} & words)
        or "also" in cues
        or not {"roll", "get", "was", "fix"} & words
    )
    if not is_use or {"not", PASS} & words or not (lines := _forgot(sentence, rest)):
        return []
    if "actually" in cues:  # If it has been entered, its die is what is wrong.
        return [*lines, *(line.replace("forgot", "fix", 1) for line in lines)]
    if {"first", "before", "want"} & words and not (sentence.is_past or "also" in cues):
        return []
    if sentence.is_past or "have" in words:
        return lines if sentence.is_past or "on" in words or {"also", "oops"} & cues else []
    now = (line.removeprefix("forgot ") for line in lines)
    is_late = {"also", "oops"} & cues and not any(map(sentence.accepts, now))
    return list(filter(sentence.accepts, lines)) if is_late else []


def _race_die(sentence: Sentence, name: str, face: str) -> Iterable[str]:
    """A d12 that was taken as not rolled."""
    is_late = "actually" in sentence.cues or {"was", "forgot", "miss", "lately"} & set(
        sentence.tokens
    )
    is_race = {"race", f"d{RACE_DIE}"} & set(sentence.tokens)
    if not (is_late and is_race) or sentence.asks("race"):
        return []
    turn = last_unrolled(sentence.history, sentence.player(name), RACE_DIE, sentence.turn)
    return [f"fix {sentence.plain(name)} d{RACE_DIE} {face} turn {turn}"] if turn else []


def _taken_back(sentence: Sentence, player: str, ability: str) -> list[str]:
    """It reaches this turn or the last or, with a name, their last chance to use it."""
    duel, id = sentence.now.latest.game, ability[1:]
    turns = turns_back(sentence.history, sentence.turn)
    for spots in islice(turns, None if player else 3):
        is_recent = player or sentence.turn or spots[0].played.turn_number >= duel.turn - 1
        users = [p for p in ([player] if player else duel.players()) if _used(spots, p, id)]
        if users and is_recent:
            return [f"drop {sentence.name(user)} {id}{sentence.when}" for user in users]
        is_over = spots[0].played.turn != sentence.now.turn_serial
        if is_over and any(spot.played.question.offers_to(player, id) for spot in spots):
            break
    return []


def _used(turn: Sequence[Spot], player: str, ability: str) -> bool:
    early = any(not spot.answer and is_held_for(spot, player, ability) for spot in turn)
    return early or last_use(turn, player, ability) is not None


def _not_used(sentence: Sentence, name: str, ability: str, later: str) -> Iterable[str]:
    """While it is on offer, "no volley" could also mean that it is not being used now."""
    words, question, name = set(sentence.tokens), sentence.question, name or later
    is_removal = {"undo", "drop", "remove", "scrap"} & words or (
        "take" in words and {"off", "out", "back"} & words
    )
    if not ({"no", "not"} & words or (is_removal and "use" not in words)):
        return []
    if "take" in words and not is_removal:  # As in "no ward, he just takes it".
        return []
    title, player = sentence.now.offer_name(ability[1:]), sentence.player(name)
    is_offered = question and question.offers_to(player or question.player, ability[1:])
    could_be_now = question and ("no" in words or PASS in question.offers) and not is_removal
    if question and is_offered and could_be_now and sentence.may_be_now:
        drops = _taken_back(sentence, question.player, ability)
        if not drops and question.offers == (ability[1:], PASS):
            return [PASS]
        going_on = f"say {PASS}" if PASS in question.offers else f"give the d{question.dice[0]}"
        earlier = f". To take out the earlier one, enter: {drops[0]}" if drops else ""
        raise Refusal(f"{title} is on offer. To go on without it, {going_on}{earlier}")
    if drops := _taken_back(sentence, player, ability):
        return drops
    whose = f"{sentence.plain(name)} has not" if name else "Nobody has"
    raise sentence.refusal(f"{whose} just used {title}")


def _is_not_using(sentence: Sentence, name: str, ability: str) -> Iterable[str]:
    """In "Marta doesn't use volley" it must be one that she has just used, and cannot use now."""
    question, who = sentence.question, sentence.player(name)
    has_two_phases = sentence.now.latest.game.rulebook.abilities[ability[1:]].phases[1:]
    if has_two_phases or (question and question.offers_to(who, ability[1:])):
        return []
    return set(_taken_back(sentence, who, ability)) & set(_taken_back(sentence, "", ability))


def _wrong_pick(form: str, *keys: str, slot: int = 0) -> Pattern:
    """The name in that slot is the right pick. With "was", the one being asked could be meant."""

    def read(sentence: Sentence, *names: str) -> Iterable[str]:
        if compiled("vs NAME and NAME").search(spaced(sentence.tokens)):
            return []  # It is a line-up.
        name, is_denial = sentence.plain(names[slot]), "not" in sentence.tokens
        could_be_now = sentence.asks(keys[0]) and sentence.may_be_now and sentence.accepts(name)
        is_past = (
            sentence.is_mend
            or sentence.is_past
            or (bool({"oops", "instead"} & sentence.cues) and not could_be_now)
        )
        if not is_past and (could_be_now or not is_denial):
            return [name] if could_be_now and is_denial else []
        earlier = [f"fix {key} {name}{sentence.when}" for key in keys]
        return [name, *earlier] if could_be_now else earlier

    return Pattern(form, read, passing="was fix to on turn want team pick", takes_turn=True)


def _another_ability(
    sentence: Sentence, name: str, ability: str, faces: str, instead_of: str = ""
) -> list[str]:
    """A player may think better of an ability whose dice are asked for, or that was just used.

    A face that has been rolled for it stands, if the new one takes the same dice.
    """
    question = sentence.question
    if question is None or "also" in sentence.cues:
        return []
    is_meant = re.search(r"(?i)\b(meant|wrong (spell|skill|ability))\b", sentence.line)
    is_swap = is_meant or "instead" in sentence.cues or {"swap", "not"} & set(sentence.tokens)
    is_asked = sentence.player(name) in ("", question.player)
    may_be_past = instead_of or (is_swap and not is_asked)
    if may_be_past and (lines := _in_place_of(sentence, name, instead_of, ability, faces)):
        return lines
    used = [one for one in sentence.last_answers if one.player == question.player]
    is_sorry = sentence.cues & {"oops", "no", "actually"}
    old = question.ability if question.key == "roll" else used[-1].ability if used else ""
    is_other = is_swap or instead_of or (is_sorry and not (faces and "was" in sentence.tokens))
    if not (is_asked and is_other) or old in ("", ability[1:]) or instead_of not in ("", f"&{old}"):
        return []
    who, faces = sentence.name(question.player), faces or _faces_kept(sentence, used, old, ability)
    new = f"{who}: {sentence.plain(f'{ability} {faces}')}"
    # After an ability that was refused, "instead" is of that one, and "sorry" may add to the last.
    is_clear = question.key == "roll" or instead_of or (is_swap and is_sorry)
    return [f"drop {who} {old}\n{new}", *([] if is_clear else [new])]


def _faces_kept(sentence: Sentence, answers: Iterable[StoredAnswer], old: str, new: str) -> str:
    duel = sentence.now.latest.game
    rolls = (faces_text(one.faces) for one in answers if one.ability == old and one.faces)
    return next(rolls, "") if duel.first_dice(old) == duel.first_dice(new[1:]) else ""


def _in_place_of(sentence: Sentence, name: str, old: str, new: str, faces: str) -> list[str]:
    """One ability for another. If play has gone on, it is put back as one that was forgotten."""
    for spots in islice(turns_back(sentence.history, sentence.turn), 2):
        answers = [
            one
            for spot in spots
            if (one := spot.answer)
            and one.ability not in ("", new[1:])
            and old in ("", f"&{one.ability}")
            and sentence.player(name) in ("", one.player)
        ]
        if len({(one.player, one.ability) for one in answers}) == 1:
            user, old = answers[0].player, answers[0].ability
            said = sentence.plain(f"{new} {faces or _faces_kept(sentence, answers, old, new)}")
            who, when = sentence.name(user), f"turn {spots[0].played.turn_number}"
            ways = [f"drop {who} {old} {when}\nforgot {who} {said} {when}"]
            if spots[0].played.turn == sentence.now.turn_serial and sentence.question:
                is_asked = sentence.question.player == user
                ways[:0] = [f"drop {who} {old}\n{who}: {said}"] if is_asked else []
            return list(filter(sentence.accepts, ways))[:1]
    return []


def _was_another(sentence: Sentence, name: str, old: str, new: str, faces: str) -> list[str]:
    """As in "Flameburst was actually Sheerwind"."""
    return _another_ability(sentence, name, new, faces, old)


def _for_another_die(sentence: Sentence, face: str, name: str, what: str) -> Iterable[str]:
    """As in "no, that 3 was for Dispel", of a face that was the whole of the last entry."""
    given, dice = sentence.last_answers, dialect_of(sentence.now).phrasebook.dice
    if [answer.faces for answer in given] != [(int(face[1:]),)] or "mend" not in sentence.cues:
        return []
    speaker = sentence.name(sentence.player(name) or given[0].player)
    label = f"d{dice[what]}" if what in dice else sentence.plain(what)
    before = sentence.history.at(len(sentence.history) - 1)
    undone = sentence.after("undo")  # It might take back a correction instead.
    is_last = undone is not None and undone.entry == before.entry
    return [f"undo\n{speaker}: {label} {face[1:]}"] if is_last else []


def _stat_or_die(sentence: Sentence, name: str, kind: str, number: str) -> Iterable[str]:
    """A card shows Atk and Def, so "Marta's atk is 2" may be about her character."""
    if not re.search(r"(?i)['’]s (atk (is|was)|def is) (actually |really )?\d", sentence.line):
        return []
    who = sentence.plain(name)
    stat, die = ("atk", WEAPON_DIE) if kind == ATTACK else ("def", GUARD_DIE)
    raise sentence.refusal(
        "That could be a roll or a stat", f"fix {who} d{die} {number}", f"fix {who} {stat}={number}"
    )


def _routine(sentence: Sentence, name: str, rest: str) -> Iterable[str]:
    are_abilities = all(token[0] == "&" for token in rest.split())
    return [f"usual {sentence.plain(f'{name} {rest}')}"] if are_abilities else []


_SWAPPING = "use shoot want swap to pick roll get was fix react"
_PUTTING_BACK = (
    "forgot miss add have call shoot use roll get was fix not pass to on in from attack defend "
    "react lately first before want pick turn vs"
)
_TAKING_OUT = (
    "no not undo drop remove scrap take off out back use shoot call was roll from in on attack "
    "plain lately"
)

MENDS = (
    Pattern("NAME WORD N", _stat_or_die, "was"),
    Pattern("OLD was NAME? TERM|DIE|attack|defend|race", _for_another_die, "no roll to"),
    Pattern("NAME? TERM was TERM FACES?", _was_another),
    Pattern("NAME? TERM FACES? not TERM", _another_ability, _SWAPPING),
    Pattern("NAME? TERM FACES?", _another_ability, _SWAPPING),
    Pattern(
        "NAME N",
        _race_die,
        f"forgot miss race d{RACE_DIE} roll get was to on lately",
        takes_turn=True,
    ),
    Pattern("REST", _used_after_all, _PUTTING_BACK, takes_turn=True),
    Pattern("NAME? TERM NAME?", _not_used, _TAKING_OUT, takes_turn=True),
    Pattern("NAME decline use? TERM", _is_not_using),
    _wrong_pick("defender? NAME defend|defender not? NAME?", "defender"),
    _wrong_pick("NAME not NAME defend|defender", "defender"),
    _wrong_pick("NAME not defend NAME", "defender", slot=1),
    _wrong_pick("not NAME down? defend|defender NAME", "defender", slot=1),
    _wrong_pick("NAME take hit not? NAME?", "defender"),
    _wrong_pick("NAME take not NAME", "defender"),
    _wrong_pick("defender NAME not? NAME?", "defender"),
    _wrong_pick("NAME target not? NAME?", "target"),
    _wrong_pick("NAMES? attack|target|vs NAME not? NAME?", "target", "defender", slot=1),
    Pattern("NAME usually use? REST", _routine),
)
