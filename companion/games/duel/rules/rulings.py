"""What the GM may overrule in a duel. Each returns whether it has ended the turn."""

from companion.engine.rules.game import Illegal
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.happenings import Cleared
from companion.games.duel.rules.turn.state import CHARGED, CONCEALED, DISPELLED, Fighter


def _named(duel: Duel, who: str) -> list[Fighter]:
    return [one for one in duel.now.members(duel.side_of(who)) if who in (one.id, one.side.id)]


def clearable(duel: Duel, who: str) -> list[str]:
    """The waits and conditions that a player or a team is under."""
    found = [DISPELLED] if duel.side_of(who).id in duel.now.dispelled else []
    found += (effect.ability for effect in duel.side_of(who).lasting)
    for fighter in _named(duel, who):
        found += fighter.waits
        if fighter.charged:
            found.append(CHARGED)
        if fighter.concealed:
            found.append(CONCEALED)
    return list(dict.fromkeys(found))


def clear(duel: Duel, who: str, what: str) -> bool:
    if what not in clearable(duel, who):
        raise Illegal("{} is under no such wait or condition", who)
    side = duel.side_of(who)
    left = tuple(effect for effect in side.lasting if effect.ability != what)
    was_laid, side.lasting = left != side.lasting, left
    for fighter in _named(duel, who):
        fighter.end_wait(what)
        if what == CHARGED:
            fighter.charged = False
        elif what == CONCEALED:
            fighter.concealed = ()
        elif what == DISPELLED:
            duel.now.dispelled = tuple(id for id in duel.now.dispelled if id != fighter.side.id)
    duel.happenings.append(Cleared(who, what, was_laid))
    return False


def respec(duel: Duel, player: str, build: Build) -> bool:
    duel.fighters[player].next_loadout = duel.rulebook.loadout(build)
    return False
