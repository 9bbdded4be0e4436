"""The Well's own sentences: a neighbour's pick, as it is made and when it was wrong."""

import re
from collections.abc import Iterable

from companion.engine.corrections.search import turns_back
from companion.engine.display.log import faces_text
from companion.engine.phrasebook import (
    ORDINALS,
    Pattern,
    Phrasebook,
    Sentence,
    Substitution,
    compiled,
)

PICK = "neighbour"
_SIDES = ("left", "right")
_CHOOSING = "pick|pass|give|use|go|poison|to|on"


def _picks_left(sentence: Sentence) -> int:
    pick, of = sentence.now.latest.game.poisons
    return int(of - pick + 1)


def _paying(sentence: Sentence, names: str, times: str = "1") -> str | None:
    """A name is a pick if one is asked for, or if it follows the throw that will ask for one."""
    follows_a_throw = any(token[0].isdecimal() for token in sentence.tokens)
    picks = [
        token if _is_thrower(sentence, token) else token.replace("@", "=")
        for token in names.split()
    ]
    if times not in ("", "1", "2", "3") or not (sentence.asks(PICK) or follows_a_throw):
        return None
    return " ".join(picks * int(times or 1))


def _every_time(sentence: Sentence, name: str) -> str | None:
    return _paying(sentence, name, str(_picks_left(sentence)) if sentence.asks(PICK) else "2")


def _one_each(sentence: Sentence) -> str | None:
    return "left right" if _picks_left(sentence) == 2 else None


def _same_neighbour(sentence: Sentence, one: str, other: str) -> str | None:
    """As in "Sam, on her left"."""
    name, side = sorted((one, other), key=lambda token: token in _SIDES)
    if side not in _SIDES or name in _SIDES:
        return None
    is_so = sentence.now.latest.game.neighbour(side) == sentence.player(name)
    words = set(sentence.tokens)
    is_pick = {"pick", "pay", "give", "use", "pass"} & words and _picks_left(sentence) == 1
    is_one = {"on", "to"} & words and not ({"and", "1"} & words or " is " in sentence.line)
    return side if is_so and (is_pick or is_one) else None


def _is_thrower(sentence: Sentence, token: str) -> bool:
    """Their name is the speaker, and never a pick."""
    question = sentence.question
    return token[0] == "@" and question is not None and sentence.player(token) == question.player


_SUBSTITUTIONS = (
    Substitution("-", ""),
    Substitution("^ NAME start N N", "{0} {1} {2}"),
    Substitution("have N N N", "{0} {1} {2}"),
    # The die that is paid for, and how many chips that is, add nothing.
    Substitution("for OLD", ""),
    Substitution("NAME|pay OLD $", "{0}"),
    Substitution("pass|give OLD to", "to"),
    Substitution("N nothing $", "{0}"),
    Substitution("OLD on|go|to to? NAME", "to {1}"),
    Substitution("for first|second|third", ""),
    Substitution("1 each to|for NAME NAME", "to {0} {1}"),
    Substitution("1 to|for|on|from each", "1 each"),
    Substitution("both|each pay 1? chips? $", lambda s: None if "@" in s.without() else "1 each"),
    Substitution("N chips? to|for|on NAME", lambda s, n, name: _paying(s, name, n), at=PICK),
    Substitution(
        "^ NAME? split? pick|give|roll|poison? 1 each for|to? NAMES? $",
        lambda s, *_: _one_each(s),
        at=PICK,
    ),
    Substitution("^ NAME? split NAMES? $", lambda s, *_: _one_each(s), at=PICK),
    Substitution("split", "", at=PICK),
    # A throw while a pick is asked for is no pick.
    Substitution(r"NAME roll? N N", "remark", at=PICK),
    Substitution(r"NAME roll? \d\d+", "remark", at=PICK),
    Substitution(
        "NAME pay NAME", lambda s, payer, _: "remark" if _is_thrower(s, payer) else None, at=PICK
    ),
    Substitution("roll|take", "pay", at=PICK),
    Substitution("make NAME pay", "{0} pay"),
    Substitution("NAME to pay", "{0} pay"),
    Substitution("NAMES both|each pay 1? chips?", "{0} pay"),
    Substitution("NAMES pay 1? chips? each", "{0} pay"),
    Substitution("all 2|3", "all"),
    Substitution(f"{_CHOOSING}? NAME pay? for? both|twice|all for?", _every_time),
    Substitution(f"{_CHOOSING}? both|all {_CHOOSING}? to|on|for? NAME|left|right", _every_time),
    Substitution("left|right|PICK for? both|twice", lambda s, side: f"{side} {side}"),
    Substitution("NAME pay N chips?", _paying),
    Substitution("NAMES 1? pay chips?", _paying),
    Substitution(f"{_CHOOSING} to|on? NAMES", _paying),
    Substitution("NAME 1", "{0}", at=PICK),
    Substitution("NAMES", _paying, at=PICK),
    Substitution(f"{_CHOOSING}|players|first|second|make", "", at=PICK),
    Substitution(f"{_CHOOSING} to|on? left", "left"),
    Substitution(f"{_CHOOSING} to|on? right", "right"),
    Substitution("PICK|left|right pay|again|chips", "{0}"),
    Substitution("PICK|left|right PICK|left|right $", _same_neighbour, at=PICK),
)


def _left(sentence: Sentence, name: str) -> Iterable[str]:
    if sentence.asks(PICK) and " has " not in sentence.line:
        lines = ("left", f"leave {sentence.plain(name)}")
        raise sentence.refusal(
            f"That could be a pick, or {sentence.plain(name)} going home", *lines
        )
    return []


def _the_same_throw(sentence: Sentence, name: str, other: str) -> Iterable[str]:
    """As in "Priya rolled the same as Sam", who threw last."""
    last = next(turns_back(sentence.history), [])
    throws = [spot.answer for spot in last if spot.answer and spot.answer.faces]
    if [throw.player for throw in throws] != [sentence.player(other)]:
        return []
    return [f"{sentence.plain(name)}: {faces_text(throws[0].faces)}"]


def _sitting_out(sentence: Sentence, name: str) -> Iterable[str]:
    cause = (
        "By the rules whoever begins a game is in it to its end, though skip passes over a throw"
    )
    raise sentence.refusal(cause, f"leave {sentence.plain(name)}")


def _with_the_pot(sentence: Sentence, _: str) -> Iterable[str]:
    """Where one player's chips go in or come out, the ruling on their stack is offered."""
    name, amount = (compiled(slot).search(sentence.without()) for slot in ("NAME", "N"))
    if not re.search(r"(in|to|from|out) (for )?pot|pot (was|\d)", sentence.without()) or not (
        amount and {"chips", "was", "give", "pay", "add", "take"} & set(sentence.tokens)
    ):
        return []
    if compiled("N N").search(sentence.without()) or len(amount[1]) > 2:  # It has a throw.
        return []
    sign = "+" if {"from", "out"} & set(sentence.tokens) else "-"
    lines = [f"adjust {sentence.plain(name[1])} chips {sign}{amount[1]}"] if name else []
    raise sentence.refusal(
        "By the rules only a throw moves the pot. A ruling may change a stack", *lines
    )


def _latest_picks(sentence: Sentence, thrower: str) -> tuple[str, list[str]]:
    """Who made the latest picks, unless a `thrower` is given, and who paid for each."""
    for turn in turns_back(sentence.history, sentence.turn):
        picks = [spot for spot in turn if spot.answer and spot.answer.key == PICK]
        player = picks[0].played.question.player if picks else ""
        if picks and thrower in ("", player):
            game = picks[0].snapshot(sentence.history).latest.game
            return player, [game.neighbour(spot.answer.word) for spot in picks if spot.answer]
    return thrower, []


def _is_second_thought(sentence: Sentence) -> bool:
    return sentence.is_mend or bool({"oops", "no", "instead"} & sentence.cues)


def _has_just_picked(sentence: Sentence) -> bool:
    return any(answer.key == PICK for answer in sentence.last_answers[-1:])


def _wrong_pick(sentence: Sentence, name: str, pick: str, old: str = "") -> Iterable[str]:
    """Of a throw's several picks it is the last, unless a word or the old name tells which."""
    words = set(sentence.tokens)
    is_pick = {"pick", "pay", "pass", "give", "poison", "not"} & words
    was_picked = _has_just_picked(sentence)
    is_meant = was_picked and (sentence.asks(PICK) or re.search(r"(?i)meant|said", sentence.line))
    if not (is_pick or is_meant) or not (_is_second_thought(sentence) or old):
        return []
    word = sentence.plain(pick)
    is_now = sentence.asks(PICK) and sentence.may_be_now and sentence.accepts(word)
    if is_now and not (sentence.is_mend or old or was_picked):
        return []
    player, payers = _latest_picks(sentence, sentence.player(name))
    places = [place for place, ordinal in enumerate(ORDINALS) if ordinal in words]
    if old and old[0] == "@":
        places = places or [n for n, one in enumerate(payers) if one == sentence.player(old)][-1:]
        if not places or payers[places[0] :][:1] != [sentence.player(old)]:
            return [word] if is_now else []
    later = map(sentence.name, payers[places[0] + 1 :] if places else ())
    earlier = [" ".join(["fix", sentence.name(player), word, *later]) + sentence.when]
    return [*([word] if is_now else []), *(earlier if player else [])]


def _wrong_picks(sentence: Sentence, name: str, pick: str, _: str) -> Iterable[str]:
    """As in "she actually gave both to Sam"."""
    player, payers = _latest_picks(sentence, sentence.player(name))
    if not payers or not _is_second_thought(sentence):
        return []
    if sentence.asks(PICK):
        word = sentence.plain(pick)
        both = f"fix {sentence.name(player)} {word}\n{word}"
        return [both] if _has_just_picked(sentence) and not payers[1:] else []
    picks = [sentence.plain(pick)] * len(payers)
    return [" ".join(["fix", sentence.name(player), *picks]) + sentence.when]


_OF_A_PICK = (
    "was fix want pick pay pass give poison to go on make first second third take chips OLD"
)

PHRASEBOOK = Phrasebook(
    vocabulary={
        "poison": "poison",
        "pay": "can pay that, can pay it, can pay this, "
        "drink, take poison, get poison, can have, can take, cover, pay up, cop",
        "split": "split, share",
        "make": "make",
        "final": "this last game, this last one, this final game, no more games after this",
        "pot": "pot, kitty, middle",
        "both": "both of them, give them, send them, get them, take them",
        "": "nobody pay, no one pay, "
        "side, way, own number, own face, neighbour, neighbor, guy, person, hers",
        "later": "after this game, next game, from next game",
    },
    patterns=(
        Pattern("NAME left", _left),
        Pattern("final", lambda s: [f"fix games={s.now.latest.game.number}"], "fix make was use"),
        Pattern("NAME same NAME", _the_same_throw, "roll get"),
        Pattern("swap|use|fix DIE", lambda _, die: [f"fix die={die.partition('d')[2]}"], "to"),
        Pattern("NAME absent", _sitting_out),
        Pattern("REST", _with_the_pot),
        Pattern(
            r"NAME? both|all 3|\ds? NAME|left|right not? NAME|1? each?",
            _wrong_picks,
            _OF_A_PICK,
            takes_turn=True,
        ),
        Pattern("NAME both|all", lambda s, pick: _wrong_picks(s, "", pick, ""), _OF_A_PICK),
        Pattern(
            "NAME? NAME|left|right not NAME|left|right", _wrong_pick, _OF_A_PICK, takes_turn=True
        ),
        Pattern(
            "not NAME NAME",
            lambda s, old, new: _wrong_pick(s, "", new, old),
            _OF_A_PICK,
            takes_turn=True,
        ),
        Pattern("NAME? NAME|left|right", _wrong_pick, _OF_A_PICK, takes_turn=True),
    ),
    options={"chips": "chips", "game": "games"},
    substitutions=_SUBSTITUTIONS,
)
