"""Reads the corrections that name a player, an ability or a match, and not an entry's number."""

import re
from itertools import islice
from typing import NoReturn

from companion.engine.commands import Correct
from companion.engine.corrections.forgotten import forgot
from companion.engine.corrections.rolls import FaceReader, fix_ability, fix_die
from companion.engine.corrections.search import turns_back
from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.items import Item, Number, TypedWord
from companion.engine.parsing import names
from companion.engine.parsing.faces import faces_from, numbers_in
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import UnexpectedWord, reject, suggestion
from companion.engine.parsing.words import Words, ascii_digits, whole_number
from companion.engine.replay.entry import DefiningEntry
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.question import Faces
from companion.engine.rules.roster import Roster
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.language.answers import read_answers
from companion.language.history_commands import FORGOT, NamedCorrection
from companion.text import clip, count, fold
from events.corrections import Said

_DIE = re.compile(r"\d?d(\d{1,3})(?:[=:](.*))?")
_FIX = "fix NAME dN FACE, fix NAME ABILITY FACE or fix NAME BUILD"


def read_named(
    reading: NamedCorrection, history: Projection, remarks: list[str], roster: Roster
) -> Correct:
    words = Words(reading.line, remarks)
    if reading.word == "drop":
        return _drop_match(words, history)
    now = history.last
    if now.info is None or now.match is None:
        raise Refusal("There has been no match to correct: fix N LINE changes any entry")
    players = [player for side in now.match.game.figures() for player in members_of(side)]
    players += [player for side in now.info.sides for player in side]
    usage = FORGOT.form if reading.word == "forgot" else _FIX
    name = names.take(words, roster, usage).rstrip(":")
    player = names.player(name, "in the latest match", players, roster, remarks)
    if reading.word == "fix":
        return _fix(words, player, history)
    ability = _take_ability(words, player, now) or _reject_ability(words, player, now)
    items, turn = _answers_and_turn(words)
    return forgot(history, player, ability, items, turn)


def _fix(words: Words, player: str, history: Projection) -> Correct:
    now, first = history.last, words.peek()
    assert now.info
    spec = now.info.spec
    if first is None:
        raise Refusal(f"What to change is missing: {_FIX if spec.abilities else 'fix NAME FACES'}")
    if die := _DIE.fullmatch(ascii_digits(first.text)):
        words.take()
        items, turn = _answers_and_turn(words)
        typed = (TypedWord(die[2]), *items) if die[2] else items
        return fix_die(history, player, int(die[1]), _face_reader(typed, now), turn)
    if spec.characters is None:
        items, turn = _answers_and_turn(words)
        return fix_die(history, player, 0, _face_reader(items, now), turn)
    if numbers_in(first.text):
        example = f"fix {quoted(now.roster.name(player))} d10 {first.text}"
        raise Refusal(f"Say which die it was, as in: {example}")
    rest = words.rest()
    has_faces = "=" not in rest and any(letter.isdecimal() for letter in rest)
    roll = Words(rest)
    if has_faces and (ability := _take_ability(roll, player, now)):
        items, turn = _answers_and_turn(roll)
        return fix_ability(history, player, ability, _face_reader(items, now), turn)
    try:
        return _fix_build(Words(rest), player, history)
    except UnexpectedWord as unexpected:
        if "=" in rest or unexpected.word != first.text:
            raise
        if ability := _take_ability(Words(rest), player, now):
            raise Refusal(f"The new roll is missing: fix NAME {ability} FACE") from None
        choices = [*_known(player, now), *_dice_rolled(player, history), *unexpected.choices]
        hint = suggestion(first.text, choices) or f": {_FIX}"
        cause = f"“{clip(first.text)}” is not a die, an ability or part of a build{hint}"
        raise UnexpectedWord(cause, first.text, choices) from None


def _fix_build(words: Words, player: str, history: Projection) -> Correct:
    """A new character, put in just before the entry that seated the player in the latest match."""
    now = history.last
    assert now.info and now.info.spec.characters
    number = history.start_of_match(len(history))
    while player not in _seated(history.at(number)):
        number += 1
    entry = now.info.spec.characters.rebuilt(words, player, history.at(number - 1))
    build = entry.spell(now).split(maxsplit=1)[1].removeprefix(quoted(entry.players_named()[0]))
    said = Said(text=f"{{0}} has played match {now.number} as{build}", players=(player,))
    return Correct("insert", number, entry, said=said)


def _seated(snapshot: Snapshot) -> list[str]:
    assert snapshot.match
    return [player for side in snapshot.match.game.figures() for player in members_of(side)]


def _drop_match(words: Words, history: Projection) -> Correct:
    starts, typed = history.match_starts(), words.need("the match's number", "drop match N")
    words.finish("drop match N")
    number = whole_number(typed)
    if number is None or not 1 <= number <= len(starts):
        there = f"choose 1 to {len(starts)}" if starts else "none has been started"
        raise Refusal(f"There is no match {clip(typed)}: {there}")
    info = history.at(starts[number - 1]).info
    assert info
    said = Said(text=f"Match {number} ({info.spec.title}) is taken out")
    return Correct("drop", starts[number - 1], whole_match=True, said=said)


def respell_definition(line: str, history: Projection) -> Correct | None:
    """For `rename OLD NEW` where OLD is not a player but homebrew: the fix to its definition."""
    words = Words(line)
    words.take()
    if words.count() != 2:
        return None
    old, new = (words.need("the name", "") for _ in range(2))
    if history.last.roster.lookup(old):
        return None
    for number, entry in enumerate(history.entries, 1):
        if isinstance(entry, DefiningEntry) and entry.term == fold(old):
            respelt = entry.respelt(new, history.last)
            if not respelt.replaces(entry, history.at(number - 1)):
                raise Refusal(f"{entry.term} is published, and keeps its name")
            said = Said(text=f"{entry.term} is now spelt {respelt.term}")
            return Correct("fix", number, respelt, said=said)
    return None


def _known(player: str, now: Snapshot) -> tuple[str, ...]:
    assert now.info and now.match
    abilities = now.info.spec.abilities
    if abilities is None:
        raise Refusal(f"{now.info.spec.title} has no abilities to forget")
    return abilities.known(now.match.game, player)


def _dice_rolled(player: str, history: Projection) -> list[str]:
    """The sizes of die that a player has rolled in the last few turns, for completion."""
    spots = (spot for turn in islice(turns_back(history), 8) for spot in turn)
    asked = (spot.played.question for spot in spots if spot.answer and spot.answer.faces)
    return [f"d{sides}" for sides in sorted({q.dice[0] for q in asked if player in q.rollers})]


def _take_ability(words: Words, player: str, now: Snapshot) -> str | None:
    """One that the player knows or, typed in full, one that they may have known earlier."""
    own = {id: id for id in _known(player, now)}
    assert now.info and now.info.spec.abilities and now.match
    printed = now.info.spec.abilities.printed(now.match.game)
    found = words.take_known(own, {label: id for label, id in printed.items() if id in own})
    if found is None and (word := words.peek()) and (found := printed.get(fold(word.text))):
        words.take()
    return found


def _reject_ability(words: Words, player: str, now: Snapshot) -> NoReturn:
    word = words.need("the ability", FORGOT.form)
    reject(word, f"an ability of {now.roster.name(player)}'s", _known(player, now))


def _answers_and_turn(words: Words) -> tuple[tuple[Item, ...], int | None]:
    """The rest of the line, without a `turn N` at its end, and that number."""
    items = read_answers(words, ()).items
    match items:
        case (*answers, TypedWord(word), Number(digits)) if fold(word) == "turn":
            if (turn := whole_number(digits)) is not None:
                return tuple(answers), turn
    return items, None


def _face_reader(items: tuple[Item, ...], now: Snapshot) -> FaceReader:
    def read(wanted: int, sides: int, whose: str) -> Faces:
        queue = ItemQueue(items, now.roster, [])
        typed = queue.digits(wanted, sides)
        if queue or len(typed) != wanted:
            raise Refusal(f"{whose} takes {count(wanted, 'face')}, from 1 to {sides}")
        return faces_from(typed, sides, whose)

    return read
