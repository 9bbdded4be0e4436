"""What a sentence of play means in a duel, once it has been reduced to a line of answers."""

import re
from collections.abc import Iterable

from companion.engine.entries.answers import Answers
from companion.engine.phrasebook import Sentence, compiled
from companion.engine.rules.question import PASS
from companion.games.duel.input.calls import could_go_back
from companion.games.duel.rules.content.ability import ATTACK, REACT
from companion.games.duel.rules.content.races import RACE_DIE
from companion.games.duel.rules.turn.blow import GUARD_DIE, WEAPON_DIE


def play_readings(sentence: Sentence, line: str) -> Iterable[str]:
    """The plain lines that `line` could be, at the question that is asked."""
    if sentence.asks(ATTACK):
        return [_ally_first(sentence, _with_the_defender(sentence, line))]
    if sentence.asks("defender") and re.match(rf"[^:]+: d{WEAPON_DIE} .*d{GUARD_DIE} ", line):
        return []  # Held dice would not keep that attack and its block together.
    if sentence.asks(REACT) and PASS not in line.split():
        return _at_a_reaction(sentence, line)
    return [line]


def _with_the_defender(sentence: Sentence, line: str) -> str:
    """In "Marta attacks with 7 and he defends with 3" the d8 is not the speaker's."""
    defender = sentence.now.latest.game.now.defender
    speakers = re.findall(r"\S+(?=:)", line.partition(f"d{GUARD_DIE} ")[0])
    if defender is None or not speakers or sentence.name(defender.id).endswith(speakers[-1]):
        return line
    name = sentence.name(defender.id)
    return re.sub(rf"(?<=\d )(?=d{GUARD_DIE} )", lambda _: f"{name}: ", line, count=1)


def _ally_first(sentence: Sentence, line: str) -> str:
    """A block of an ally's early attack would be held, and meet the attack that is asked for."""
    match, entry = sentence.now.latest.match, sentence.now.entry
    allies = [one for one in match.game.now.side.members if one != match.asked.player]
    opening, has_d8, _ = line.partition(f"d{GUARD_DIE} ")
    if not has_d8 or f"{sentence.name(match.asked.player)}:" in opening:
        return line
    for ally in allies:
        name = sentence.name(ally)
        if line.startswith(f"{name}:"):
            return f"turn {name}\n{line}"
        held = [die for die in match.hand if (die.player, die.die) == (ally, WEAPON_DIE)]
        if held and not any(map(str.isdecimal, opening.split())):
            if isinstance(entry, Answers) and list(entry.answers) == held == list(match.hand):
                return f"undo\nturn {name}\n{name}: d{WEAPON_DIE} {held[0].face} {line}"
            first = sentence.now.roster.name(match.asked.player)
            raise sentence.refusal(f"The first d{GUARD_DIE} meets {first}'s attack", line)
    return line


def _at_a_reaction(sentence: Sentence, line: str) -> Iterable[str]:
    """The next attack may be said while a reaction is asked, which is then passed."""
    match = sentence.now.latest.match
    attacks = (ATTACK, "hit", f"d{WEAPON_DIE}", "race", f"d{RACE_DIE}")
    # In "hits back with Divine Judgment" the verb is the ability's.
    tokens = compiled("hit|attack back? TERM").sub(r"\1 ", sentence.without()).split()
    first = next((token for token in tokens if token[0] == "&" or token in attacks), "")
    if first in attacks:
        return [f"{PASS} {line}"]
    if not first or match.game.rulebook.abilities[first[1:]].phases != (ATTACK,):
        return [line]
    attackers = [] if tokens[0][0] == "@" else match.game.now.side.members
    late = (who for who in attackers if first[1:] in could_go_back(match, who))
    return [line, f"{PASS} {line}", *(f"{sentence.name(who)}: {line}" for who in late)]
