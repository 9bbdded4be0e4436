"""Reads the corrections that name a duellist and an ability, a die or a build."""

from collections.abc import Iterator
from itertools import islice

from companion.engine.commands import Correct
from companion.engine.corrections.patches import patching, picking
from companion.engine.corrections.rolls import (
    FaceReader,
    answers_and_turn,
    face_reader,
    fix_labelled_die,
    held_roll,
    is_held_for,
    played_roll,
    still_held,
    with_faces,
    within,
)
from companion.engine.corrections.saying import changed_pick, when
from companion.engine.corrections.search import Spot, read_player_of_match, sources, turns_back
from companion.engine.dialect import NamedCorrection
from companion.engine.entries.players import read_player
from companion.engine.parsing.faces import numbers_in
from companion.engine.parsing.word_lookup import UnexpectedWord, reject, suggestion
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import Usage
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.moves import Move
from companion.engine.rules.sides import is_team, members_of
from companion.errors import Refusal
from companion.games.duel.entries.builds import read_build
from companion.games.duel.entries.characters import Character
from companion.games.duel.input.calls import labels_of
from companion.games.duel.input.forgotten import FORGOT, forgot, last_use
from companion.games.duel.party import Party
from companion.games.duel.prose.wording import loadout_text
from companion.games.duel.rules.content.ability import DEFEND
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.turn.blow import GUARD_DIE
from companion.text import clip, fold
from events.corrections import Said

_FIX = "fix NAME dN FACE, fix NAME ABILITY FACE or fix NAME BUILD"
_DROP = "drop NAME ABILITY [turn N]"


def read_forgot(words: Words, now: Snapshot) -> NamedCorrection:
    """It is valid only before a name, so homebrew that is called Forgot can still be used."""
    player = read_player_of_match(words, now, FORGOT.form)

    def find(history: Projection) -> Correct:
        if not isinstance(now.latest.game, Duel):
            raise Refusal(f"{now.spec.title} has no abilities to forget")
        ability = _need_ability(words, player, now, FORGOT.form)
        return forgot(history, player, ability, *answers_and_turn(words))

    return NamedCorrection(find)


def read_fix(words: Words, player: str, history: Projection) -> Correct:
    now, first = history.last, words.peek()
    if first is None:
        raise Refusal(f"What to change is missing: {_FIX}")
    if correction := fix_labelled_die(words, player, history):
        return correction
    if numbers_in(first.text):
        raise Refusal(f"Say which die it was: {_FIX}")
    rest = words.rest()
    has_faces = "=" not in rest and any(letter.isdecimal() for letter in rest)
    roll = Words(rest)
    if has_faces and (ability := _take_ability(roll, player, now)):
        items, turn = answers_and_turn(roll)
        return fix_ability(history, player, ability, face_reader(items, now), turn)
    try:
        return _fix_build(Words(rest), player, history)
    except UnexpectedWord as unexpected:
        if "=" in rest or unexpected.word != first.text:
            raise
        if ability := _take_ability(Words(rest), player, now):
            raise Refusal(f"The new roll is missing: fix NAME {ability} FACE") from None
        known = now.latest.game.known(player)
        choices = [*known, *_dice_rolled(player, history), *unexpected.choices]
        hint = suggestion(first.text, choices) or f": {_FIX}"
        cause = f"“{clip(first.text)}” is not a die, an ability or part of a build{hint}"
        raise UnexpectedWord(cause, first.text, choices) from None


def fix_ability(
    history: Projection, player: str, ability: str, read: FaceReader, turn: int | None
) -> Correct:
    """Change the first roll of a player's latest use of an ability, even an early one."""
    name, whose = history.last.offer_name(ability), history.last.roster.name(player)
    for spots in turns_back(history, turn):
        given, unplayed = sources(spots)
        early = [s for s in still_held(history, unplayed) if is_held_for(s, player, ability)]
        if early:
            return with_faces(history, held_roll(history, early), player, read)
        if (index := last_use(spots, player, ability)) is None:
            continue
        for later, spot in enumerate(spots[index + 1 :], index + 1):
            if spot.answer and spot.answer.ability == ability and spot.answer.player == player:
                slots = range(len(spot.played.question.dice))
                return with_faces(history, played_roll(spot, given.get(later), slots), player, read)
        raise Refusal(f"{whose}'s {name} has no roll to change")
    raise Refusal(f"{whose} has not used {name} {within(turn)}: forgot puts it in")


def _fix_build(words: Words, player: str, history: Projection) -> Correct:
    """A new character, put in just before the entry that seated the player in the latest match."""
    now, number = history.last, history.start_of_match(len(history))
    while player not in history.at(number).latest.game.players():
        number += 1
    before = history.at(number - 1)
    party = before.extra(Party)
    build = read_build(words, party.rulebook(), "fix NAME BUILD", party.builds[player], merge=True)
    with before.roster.explaining():
        plays = loadout_text(party.rulebook().loadout(build))
    told = f"{{0}}'s character in match {now.number} is {plays}"
    entry = Character(name=before.roster.name(player), build=build)
    return Correct("insert", number, entry, said=Said(text=told, players=(player,)))


def _dice_rolled(player: str, history: Projection) -> list[str]:
    """The sizes of die that a player has rolled in the last few turns, for completion."""
    spots = (spot for turn in islice(turns_back(history), 8) for spot in turn)
    asked = (spot.played.question for spot in spots if spot.answer and spot.answer.faces)
    return [f"d{sides}" for sides in sorted({q.dice[0] for q in asked if player in q.rollers})]


def _take_ability(words: Words, player: str, now: Snapshot) -> str | None:
    """One that the player knows or, typed in full, one that they may have known earlier."""
    duel: Duel = now.latest.game
    own = labels_of(duel, duel.known(player))
    found, word = words.take_known(own.offers, own.printed), words.peek()
    if found is None and word and fold(word.text) in duel.rulebook.abilities:
        return fold(words.need("the ability", _FIX))
    return found


def _need_ability(words: Words, player: str, now: Snapshot, usage: str) -> str:
    what, known = f"an ability of {now.roster.name(player)}'s", now.latest.game.known(player)
    return _take_ability(words, player, now) or reject(
        words.need("the ability", usage), what, known
    )


def drop_ability(words: Words, player: str, history: Projection) -> Correct:
    """Take out a player's latest use of an ability, even an early one, with all its dice."""
    now = history.last
    ability = _need_ability(words, player, now, _DROP)
    rest, turn = answers_and_turn(words)
    if rest:
        raise Refusal(f"That takes no dice: {_DROP}")
    name = now.offer_name(ability)
    for spots in turns_back(history, turn):
        given, unplayed = sources(spots)
        own = [s for s in still_held(history, unplayed) if is_held_for(s, player, ability)]
        if not own and (index := last_use(spots, player, ability)) is not None:
            for place, spot in enumerate(spots[index:], index):
                if place == index or (spot.answer and is_held_for(spot, player, ability)):
                    own += [spot, *given.get(place, [])]
        if own:
            told = f"{{0}}'s {name} {when(own[0].snapshot(history))} is taken out"
            return patching(((spot, None) for spot in own), Said(text=told, players=(player,)))
    raise Refusal(f"{now.roster.name(player)} has not used {name} {within(turn)}")


def fix_pick(words: Words, key: str, history: Projection) -> Correct:
    """Change the latest target or defender that the named player could have been."""
    now, form = history.last, f"fix {key} NAME [turn N]"
    if is_team("".join(words.phrase()[:1])):
        player = read_player(words, now, Usage(form, "", ""))
    else:
        player = read_player_of_match(words, now, form)
    rest, turn = answers_and_turn(words)
    if rest:
        raise Refusal(f"That takes one name: {form}")
    for spots in turns_back(history, turn):
        for spot in reversed(spots):
            question = spot.played.question
            new = next((one for one in question.picks if player in (one, *members_of(one))), "")
            if spot.answer and question.key == key and new:
                said = changed_pick(spot.snapshot(history), spot.answer.word, new)
                d8s = [] if new == spot.answer.word else _handed_over(spots)
                return patching([picking(spot, new), *d8s], said)
    raise Refusal(f"{now.roster.name(player)} could not have been the {key} {within(turn)}")


def _handed_over(turn: list[Spot]) -> Iterator[tuple[Spot, Move]]:
    """The turn's d8s, as nobody's in particular, so that the new defender gets them."""
    for spot in turn:
        move = spot.played.move
        if isinstance(move, HeldDie):
            is_guard = move.die == GUARD_DIE and not move.ability
        else:
            is_guard = move.key == DEFEND and bool(move.faces)
            is_guard |= move.key == "reroll" and move.player not in members_of(spot.played.side)
        if is_guard:
            yield spot, move.model_copy(update={"player": ""})
