"""The duel's own sentences: attacks, defences, abilities and picks."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice

from companion.engine.corrections.rolls import is_held_for
from companion.engine.corrections.search import Spot, turns_back
from companion.engine.parsing.quoting import quoted
from companion.engine.phrasebook import Pattern, Phrasebook, Sentence, Substitution
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.question import PASS
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.games.duel.input.calls import could_go_back, labels_of
from companion.games.duel.input.character_sentence import character_line
from companion.games.duel.input.forgotten import last_use
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, REACT
from companion.games.duel.rules.game import INITIATIVE_DIE, Duel
from companion.games.duel.rules.turn.blow import GUARD_DIE, WEAPON_DIE

_WORDS = {
    ATTACK: "attacks attacked attacking swings swung",
    DEFEND: "defends defended defending defence defense block blocks blocked",
    "defender": "",
    "target": "targets targeted targeting",
    "initiative": "init",
    "react": "reacts reacted reaction spell spells skill skills ability abilities",
    "reroll": "rerolls rerolled re-roll re-rolls re-rolled",
    "keep": "keeps kept accept accepts accepted",
    "decline": "declines declined refuses refused",
}
# A shorter word is too likely to be an ordinary one.
_SHORTEST_TERM = 2


def _find_ability(words: Sequence[str], now: Snapshot) -> tuple[str, int]:
    """One that somebody in the match knows, perhaps as a verb: "Bob wards 12"."""
    duel: Duel = now.latest.game
    labels = labels_of(duel, chain(*map(duel.known, duel.players())))
    stem = re.sub(r"(?i)(s|l?ed|l?ing)$", "", words[0])
    for phrase in (words[:4], [stem, *words[1:2]], [re.sub(r"(?i)(ed|ing)$", "", words[0])]):
        with suppress(Refusal):  # It is short for several.
            found, length = labels.find(phrase)
            if found and len(phrase[0]) >= _SHORTEST_TERM:
                return found, length
    return "", 0


# Play


def _attacked(sentence: Sentence, attacker: str, names: str) -> str | None:
    """A foe's name is the pick, if a target is asked for, and otherwise must be the foe."""
    named, question = set(map(sentence.player, names.split())), sentence.question
    if question is None:
        return None
    if question.key == "target":
        is_one_side = any(named <= set(members_of(side)) for side in question.picks)
        return f"{attacker} ={names.split()[0][1:]} attack" if is_one_side else None
    duel: Duel = sentence.now.latest.game
    foe = duel.now.side if question.key == REACT else duel.now.foe
    if question.key == REACT and duel.now.foe and len(duel.standing()) > 2:
        foe = None if duel.teams or duel.options.target == "any" else duel.after(duel.now.foe)
    return f"{attacker} attack" if foe and named <= set(foe.members) else None


def _defending(sentence: Sentence, name: str) -> str | None:
    question = sentence.question
    if question and question.key == "defender" and sentence.player(name) in question.picks:
        return f"={name[1:]} {name} defend"
    return None


def _pick(sentence: Sentence, name: str) -> str | None:
    return f"={name[1:]}" if sentence.asks("target", "defender") else None


def _declined(sentence: Sentence, ability: str) -> str | None:
    question = sentence.question
    return PASS if question and question.offers == (ability[1:], PASS) else None


def _only_at(key: str, tokens: str) -> Callable[..., str | None]:
    return lambda sentence, *slots: tokens.format(*slots) if sentence.asks(key) else None


_SUBSTITUTIONS = (
    Substitution("roll? N to|on attack", f"d{WEAPON_DIE} {{0}}"),
    Substitution("roll? N to|on defend", f"d{GUARD_DIE} {{0}}"),
    Substitution("take|to TERM", "{0}"),
    Substitution("^ give NAME up? in|on|to defend $", "{0} defend"),
    Substitution("^ NAME take $", _only_at("defender", "{0} defend")),
    Substitution("NAME? attack|target NAMES", _attacked),
    Substitution("^ NAME target $", lambda sentence, name: _attacked(sentence, "", name)),
    Substitution("^ NAMES? pick NAME to? defend? $", lambda s, _, name: _pick(s, name)),
    Substitution("^ defender NAME $", "{0} defend"),
    Substitution("^ NAME defender $", "{0} defend"),
    Substitution("^ NAME to? defend", _defending),
    Substitution("roll? N attack $", f"d{WEAPON_DIE} {{0}}"),
    Substitution("roll? N defend $", f"d{GUARD_DIE} {{0}}"),
    Substitution(f"attack roll? d{WEAPON_DIE}? N", f"d{WEAPON_DIE} {{0}}"),
    Substitution(f"defend roll? d{GUARD_DIE}? N", f"d{GUARD_DIE} {{0}}"),
    Substitution("attack|defend|react use? TERM", "{0}"),
    Substitution("^ NAME? PICK attack $", "{0} {1}"),
    Substitution("^ PICK NAME defend $", "{0}"),
    Substitution("initiative", _only_at("initiative", "")),
    Substitution("not reroll", _only_at("reroll", PASS)),
    Substitution("reroll|again", _only_at("reroll", "")),
    Substitution("keep $", _only_at("reroll", PASS)),
    Substitution("keep|take $", _only_at("confirm", "yes")),
    Substitution("no|not use? react $", PASS),
    Substitution("not $", _only_at(REACT, PASS)),
    Substitution("not use? TERM $", _declined),
    Substitution("decline $", "no"),
)


def _at_a_reaction(sentence: Sentence, line: str) -> Iterable[str]:
    """The next attack may be said while a reaction is asked, which is then passed."""
    if not sentence.asks(REACT):
        return [line]
    match, tokens = sentence.now.latest.match, sentence.tokens.split()
    first = next((token for token in tokens if token[0] == "&" or token == ATTACK), "")
    if first == ATTACK:
        return [f"{PASS} {line}"]
    if not first or match.game.rulebook.abilities[first[1:]].phases != (ATTACK,):
        return [line]
    attackers = [] if tokens[0][0] == "@" else match.game.now.side.members
    late = (who for who in attackers if first[1:] in could_go_back(match, who))
    name = sentence.now.roster.name
    return [line, f"{PASS} {line}", *(f"{quoted(name(who))}: {line}" for who in late)]


# Corrections


def _forgot(sentence: Sentence, name: str, ability: str, rest: str) -> Iterable[str]:
    """With no name, it could be anyone who knows it."""
    duel, roster = sentence.now.latest.game, sentence.now.roster
    given = [token for token in rest.split() if token not in ("roll", "on", "use", "was")]
    if any(token[0] in "@?" for token in given):
        return []
    knowing = (player for player in duel.players() if ability[1:] in duel.known(player))
    line = sentence.plain(" ".join([ability, *given])) + sentence.when
    players = [sentence.player(name)] if name else knowing
    return [f"forgot {quoted(roster.name(player))} {line}" for player in players]


def _used_earlier(sentence: Sentence, name: str, ability: str, rest: str) -> Iterable[str]:
    return [] if sentence.turn is None or "was" in rest else _forgot(sentence, name, ability, rest)


def _taken_back(sentence: Sentence, player: str, ability: str) -> list[str]:
    """It reaches this turn or the last or, with a name, their last chance to use it."""
    duel, id = sentence.now.latest.game, ability[1:]
    turns = turns_back(sentence.history, sentence.turn)
    for spots in islice(turns, None if player else 3):
        is_recent = player or sentence.turn or spots[0].played.turn_number >= duel.turn - 1
        users = [p for p in ([player] if player else duel.players()) if _used(spots, p, id)]
        if users and is_recent:
            name_of = sentence.now.roster.name
            return [f"drop {quoted(name_of(user))} {id}{sentence.when}" for user in users]
        is_over = spots[0].played.turn != sentence.now.turn_serial
        if is_over and any(spot.played.question.offers_to(player, id) for spot in spots):
            break
    return []


def _used(turn: Sequence[Spot], player: str, ability: str) -> bool:
    early = any(not spot.answer and is_held_for(spot, player, ability) for spot in turn)
    return early or last_use(turn, player, ability) is not None


def _not_used(sentence: Sentence, name: str, ability: str) -> Iterable[str]:
    whose = f"{sentence.plain(name)} has not" if name else "Nobody has"
    title = sentence.now.offer_name(ability[1:])
    is_present = re.search(r"(?i)\b(doesn|don|won)['’]?t|\b(does|will) not", sentence.line)
    if is_present:  # It is about the question being asked.
        return []
    if drops := _taken_back(sentence, sentence.player(name), ability):
        return drops
    raise sentence.refusal(f"{whose} just used {title}")


def _no_ability(sentence: Sentence, name: str, ability: str, later: str) -> Iterable[str]:
    """While it is on offer, this could also mean that it is not being used now."""
    name, question = name or later, sentence.question
    is_offered = question and question.offers_to(
        sentence.player(name) or question.player, ability[1:]
    )
    if question is None or not is_offered or sentence.turn is not None:
        return _not_used(sentence, name, ability)
    drops = _taken_back(sentence, question.player, ability)
    title = sentence.now.offer_name(ability[1:])
    if not drops and question.offers == (ability[1:], PASS):
        return [PASS]
    going_on = f"say {PASS}" if PASS in question.offers else f"give the d{question.dice[0]}"
    earlier = f". To take out the earlier one, enter: {drops[0]}" if drops else ""
    raise Refusal(f"{title} is on offer. To go on without it, {going_on}{earlier}")


def _was(key: str) -> Callable[..., Iterable[str]]:
    """With "was", the pick that is being asked for could be meant too."""

    def read(sentence: Sentence, *names: str) -> Iterable[str]:
        name = sentence.plain(names[-1])
        could_be_now = sentence.asks(key) and sentence.turn is None
        now = [name] if could_be_now and not sentence.tokens.startswith("actually") else []
        return [*now, f"fix {key} {name}{sentence.when}"]

    return read


def _not_the_other(key: str) -> Callable[..., Iterable[str]]:
    """As in "Tom defends, not Maya", which is a correction unless it answers the question."""

    def read(sentence: Sentence, *names: str) -> Iterable[str]:
        name = sentence.plain(names[-2])
        is_past = {"was", "actually"} & set(sentence.tokens.split())
        now = [name] if sentence.asks(key) and not is_past and sentence.accepts(name) else []
        return now or [f"fix {key} {name}{sentence.when}"]

    return read


def _routine(sentence: Sentence, name: str, rest: str) -> Iterable[str]:
    are_abilities = all(token[0] == "&" for token in rest.split())
    return [f"usual {sentence.plain(f'{name} {rest}')}"] if are_abilities else []


def _if_past(sentence: Sentence, key: str, name: str) -> Iterable[str]:
    is_correction = {"was", "actually"} & set(sentence.tokens.split())
    return _was(key)(sentence, name) if is_correction else []


_PATTERNS = (
    Pattern("actually? NAME? forgot to? use? TERM REST?", _forgot),
    Pattern("forgot NAME to? use? TERM REST?", _forgot),
    Pattern("NAME use? TERM REST?", _used_earlier),
    Pattern("actually? NAME? no TERM NAME?", _no_ability),
    Pattern("actually? NAME not use? TERM", _not_used),
    Pattern("undo|drop|remove NAME? TERM", _not_used),
    Pattern("take back NAME? TERM", _not_used),
    Pattern(
        "actually? was? NAME was? defend|defender", lambda s, name: _if_past(s, "defender", name)
    ),
    Pattern("actually? NAME was? defend|defender not NAME", _not_the_other("defender")),
    Pattern("actually? NAMES was? attack|target NAME not NAME", _not_the_other("target")),
    Pattern("actually? defender was NAME", _was("defender")),
    Pattern("actually? NAME was target", _was("target")),
    Pattern("actually? target was NAME", _was("target")),
    Pattern("actually? NAMES was? attack|target NAME", lambda s, _, n: _if_past(s, "target", n)),
    Pattern("fix defender to? NAME", lambda s, name: [f"fix defender {s.plain(name)}{s.when}"]),
    Pattern("fix target to? NAME", lambda s, name: [f"fix target {s.plain(name)}{s.when}"]),
    Pattern("NAME usually use? REST", _routine),
)


PHRASEBOOK = Phrasebook(
    words=_WORDS,
    phrases={
        r"(hits?|strikes?|swings?) (back )?with": "attacks",
        r"to hit": "to attack",
        r"(on|for|in) that (attack|defen[cs]e)": "",
        r"steps? (up|in|forward)( to defend)?": "defends",
    },
    patterns=_PATTERNS,
    set_up=(Pattern("REST", character_line),),
    substitutions=_SUBSTITUTIONS,
    find_term=_find_ability,
    dice={ATTACK: WEAPON_DIE, DEFEND: GUARD_DIE, "initiative": INITIATIVE_DIE},
    play_readings=_at_a_reaction,
    leaving="concede",
)
