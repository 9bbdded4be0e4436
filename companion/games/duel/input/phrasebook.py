"""The duel's own words, and the sentences that it makes of them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, takewhile

from companion.engine.phrasebook import Pattern, Phrasebook
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.games.duel.input.calls import labels_of
from companion.games.duel.input.character_sentence import character_line
from companion.games.duel.input.mend_sentences import MENDS
from companion.games.duel.input.play_readings import play_readings
from companion.games.duel.input.play_sentences import SUBSTITUTIONS
from companion.games.duel.rules.content.ability import ATTACK, DEFEND
from companion.games.duel.rules.content.races import RACE_DIE
from companion.games.duel.rules.game import INITIATIVE_DIE, Duel
from companion.games.duel.rules.turn.blow import GUARD_DIE, WEAPON_DIE

_VOCABULARY = {
    ATTACK: "smash, slam, bash, whack, charge, hack, chop, thrust, jab, go in, lash out, "
    "come back at, have a go at, attack, atk, swing, strike, stab, slash, lunge, go after, "
    "come for, take shot, take swing, take aim, aim, retaliate, counter, counterattack",
    "hit": "hit",
    "nothing": "done, he done, she done",
    "not use": "never happen, did not happen",
    "to attack": "to hit",
    # With an ability these are its use, and otherwise the attack.
    "shoot": "shoot, fire",
    "use": "pray for, call for, call down, slip into, send in, send out, call up, raise",
    "&dark-shroud": "hide, vanish, go invisible, turn invisible, hide in shadows, go into hiding",
    "&poisoned-dagger": "the poisoned dagger, poison dagger",
    "&exorcism": "exorcise, exorcize",
    "&flameburst": "fireball, flame burst",
    "&sheerwind": "sheer wind",
    "&summon-undead": "raise dead, raise undead, summon dead",
    "&soul-devour": "devour soul, eat soul",
    "&steal-supplies": "nick supplies, swipe, pinch, steal, rob him, rob her, rob them, "
    "pick pocket, pickpocket",
    "gain": "heal, regain, recover",
    "!early": "already",
    DEFEND: "save with, cop this one, take defence, take defense, answer with, reply with, "
    "step in front of, stop it, in goal, soak, absorb, fend off, "
    "take blow, step in front, take front, take point, cover, take it this time, on defence, "
    "on defense, dodge, duck, evade, deflect, brace, shield, up front, in front, take lead, "
    "defend, def, defence, defense, block, parry, guard, tank, step up, step in, step forward",
    f"!instead {DEFEND}": "take instead",
    "defender": "defender",
    "target": "target",
    "initiative": "initiative, init, to see who go first, who go first",
    "race": "make human, make lycan, make ogre, make draconian, human bonus, lycan bonus, "
    "ogre bonus, draconian bonus, human thing, ogre thing, "
    "lycan thing, race thing, wolf out, transform, race die, race roll, spriggan die, race, "
    "racial, race bonus, lycan, draconian, spriggan, human, ogre",
    "react": "magic, tricks, special, react, reaction, spell, skill, ability",
    "reroll": "reroll, re-roll, roll again, try again, second try, another go",
    "keep": "leave it at that, leave it, he good, she good, keep, accept, stay, stand, stick, "
    "stick with, happy with",
    "decline": "not worth, save, hold",
    "shared": "shared, share",
    "rest": "rest, rest a turn, sit next one out",
    "": "axe, sword, bow, staff, hammer, club, mace, spear, blade, doubled, halved, hit home, "
    "connect, go through, get through, bounce off, for later, nothing fancy, on the chin",
}
# A shorter word is too likely to be an ordinary one.
_SHORTEST_TERM = 2


def _find_ability(words: Sequence[str], now: Snapshot) -> tuple[str, int]:
    """One that somebody in the match knows, perhaps as a verb: "Bob turns the tables"."""
    duel: Duel = now.latest.game
    labels = labels_of(duel, chain(*map(duel.known, duel.players())))
    words = [word.replace("judgement", "judgment") for word in words]
    first, articles = words[0], int(list(words[1:2]) == ["the"])
    stems = (
        first,
        re.sub(r"((?<=l)ls?|s|l?ed|l?ing)$", "", first),
        re.sub(r"(ed|ing)$", "", first),
    )
    for stem in dict.fromkeys(stems):
        with suppress(Refusal):  # It is short for several.
            rest = takewhile(str.isalpha, words[1 + articles :])
            found, length = labels.find([stem, *rest])
            if found and len(stem) >= _SHORTEST_TERM:
                return found, length + (articles if length > 1 else 0)
    return "", 0


PHRASEBOOK = Phrasebook(
    vocabulary=_VOCABULARY,
    patterns=MENDS,
    set_up=(Pattern("REST", character_line),),
    substitutions=SUBSTITUTIONS,
    find_term=_find_ability,
    dice={
        ATTACK: WEAPON_DIE,
        DEFEND: GUARD_DIE,
        "initiative": INITIATIVE_DIE,
        "race": RACE_DIE,
    },
    options={"hp": "hp"},
    early_dice=(WEAPON_DIE, GUARD_DIE),
    play_readings=play_readings,
    leaving="concede",
)
