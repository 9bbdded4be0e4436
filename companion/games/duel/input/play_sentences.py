"""The duel's sentences of play: attacks, defences, abilities and picks."""

import re

from companion.engine.phrasebook import Sentence, Substitution, compiled
from companion.engine.rules.question import PASS, UNROLLED
from companion.engine.rules.sides import members_of
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, REACT
from companion.games.duel.rules.content.races import RACE_DIE
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.turn.blow import GUARD_DIE, WEAPON_DIE


def _attacked(sentence: Sentence, attacker: str, names: str) -> str | None:
    """A foe's name is the pick, if a target is asked for, and otherwise must be the foe."""
    named, question = set(map(sentence.player, names.split())), sentence.question
    # In "6 to hit, Joe rolls 3" the name begins a clause of its own.
    is_subject = re.search(rf"(attack|hit) (,|and) {names.split()[0]} ", " ".join(sentence.tokens))
    # In "Joe attacks Marta, who rolls 3" there is no telling whose the die is.
    is_unclear = re.search(r"(?i)attack\w* \w+(,| and)+ (who|s?he) (roll|get|got)", sentence.line)
    if question is None or is_subject or is_unclear:
        return None
    duel: Duel = sentence.now.latest.game
    if question.key == "defender":  # That is the other team's pick.
        return None
    if question.key == "target":
        is_one_side = any(named <= set(members_of(side)) for side in question.picks)
        return f"{attacker} ={names.split()[0][1:]} attack" if is_one_side else None
    if attacker and sentence.player(attacker) in named:
        return None
    foe = duel.now.side if question.key == REACT else duel.now.foe
    if question.key == REACT and duel.now.foe and len(duel.standing()) > 2:
        foe = None if duel.teams or duel.options.target == "any" else duel.after(duel.now.foe)
    # Of a team, the one who is named alone must be its defender.
    if question.key != REACT and len(named) == 1 and duel.now.defender:
        return f"{attacker} attack" if named == {duel.now.defender.id} else None
    return f"{attacker} attack" if foe and named <= set(foe.members) else None


def _chosen(sentence: Sentence, choosers: str, name: str) -> str | None:
    """Those who are said to choose must be the ones asked, and an attack picks no defender."""
    question, named = sentence.question, set(map(sentence.player, choosers.split()))
    is_asked = question and named <= set(members_of(question.player))
    if sentence.asks("defender"):
        is_attack = {"attack", "hit", "target", "vs"} & set(sentence.tokens)
        return f"{name} defend" if is_asked and not is_attack else None
    return f"attack {name}" if is_asked else None


def _passing_to_attack(sentence: Sentence, name: str, other: str) -> str | None:
    """As in "he doesn't bother, and attacks", but not "he doesn't attack"."""
    is_denial = re.search("decline (attack|hit|roll|get)", " ".join(sentence.tokens))
    return None if is_denial else f"{PASS} {name} {other} attack"


def _defending(sentence: Sentence, name: str) -> str | None:
    question = sentence.question
    if question and question.key == "defender" and sentence.player(name) in question.picks:
        return f"={name[1:]} {name} defend"
    return None


def _against(sentence: Sentence, face: str, name: str) -> str | None:
    """In "Sam rolls 5 against Marta" she must be on the other side."""
    turn = sentence.now.latest.game.now
    other = turn.foe if sentence.asks(ATTACK) else turn.side
    return _own_die(sentence, face) if other and sentence.player(name) in other.members else None


def _exchange(sentence: Sentence, attacker: str, face: str, defender: str, other: str) -> str:
    """As in "7 against Theo's 4"."""
    return f"{attacker} attack {face} {defender} defend {other.lstrip('#')}"


def _blocking(sentence: Sentence, name: str) -> str | None:
    """In "Priya blocks Gus" his must be the attack in hand, or one that was rolled early."""
    question, turn = sentence.question, sentence.now.latest.game.now
    attacker = question.player if question and question.key == ATTACK else turn.blow.attacker
    early = {die.player for die in sentence.now.latest.match.hand if die.die == WEAPON_DIE}
    return DEFEND if sentence.player(name) in (early or {attacker}) else None


def _allies(sentence: Sentence, tokens: str) -> str | None:
    """Several of a team who roll one after the other all attack."""
    match, rolls = sentence.now.latest.match, compiled("NAME roll? N")
    side = match.game.now.side
    theirs = [
        name
        for name, _ in rolls.findall(f"{tokens} ")
        if side and sentence.player(name) in side.members
    ]
    if len(set(theirs)) < 2 or sentence.now.spec.routine(match, sentence.now):
        return None
    return rolls.sub(
        lambda one: f"{one[1]} attack {one[2]} " if one[1] in theirs else one[0], f"{tokens} "
    )


def _ally_too(sentence: Sentence, face: str, name: str, other: str) -> str | None:
    """As in "Carl attacks with 7, and Eli with 9"."""
    side = sentence.now.latest.game.now.side
    is_ally = side and sentence.player(name) in side.members
    return f"attack {face} {name} attack {other}" if is_ally else None


def _without(sentence: Sentence, ability: str, name: str, face: str) -> str | None:
    """After "no volley" a face is for the phase's own die, unless a routine has other abilities."""
    now = sentence.now
    usual = {step.offer for step in now.spec.routine(now.latest.match, now)} - {ability[1:]}
    is_offered = sentence.question and ability[1:] in sentence.question.offers
    return f"{name} {_own_die(sentence, face)}" if is_offered and not usual else None


def _won_initiative(
    sentence: Sentence, name: str, _: str, own: str, __: str, other: str
) -> str | None:
    players = sentence.now.latest.game.players()
    if len(players) != 2 or sentence.question is None or sentence.question.player != players[0]:
        return None
    faces = own.lstrip("#"), other
    return " ".join(faces if sentence.player(name) == players[0] else faces[::-1])


def _declined(sentence: Sentence, ability: str) -> str | None:
    """It is a pass only if nothing else is on offer."""
    question = sentence.question
    return PASS if question and question.offers == (ability[1:], PASS) else None


def _own_die(sentence: Sentence, faces: str) -> str:
    """The face is for the phase's own die, and not for a routine's ability."""
    return f"{ATTACK if sentence.asks(ATTACK) else DEFEND} {faces}"


def _keeping(sentence: Sentence, face: str) -> str | None:
    """A face that is said must be the one that is kept."""
    kept = [one for one in sentence.now.latest.checkpoint.inputs() if isinstance(one, tuple)][-1]
    return PASS if face.lstrip("#") in ("", *map(str, kept)) else None


def _on_its_own_die(sentence: Sentence, ability: str, face: str, die: str) -> str | None:
    """In "Warrior Strike, 12 on the d20" the label adds nothing."""
    first = sentence.now.latest.game.first_dice(ability[1:])
    return f"{ability} {face}" if first == (int(die.partition("d")[2]),) else None


def _damage(sentence: Sentence, _: str) -> str | None:
    """Only of an attack that is being rolled does "hits for 7" give the die."""
    is_now = sentence.asks(ATTACK) and re.search(r"(?i)(?<!that )(?<!it )\bhits\b", sentence.line)
    return None if is_now else "damage"


def _block_alone(sentence: Sentence, face: str) -> str | None:
    """With "no spell" the block is plain, but "no reaction" is about what follows it."""
    return None if "react" in sentence.line else f"{DEFEND} {face}"


def _striking(sentence: Sentence) -> str | None:
    """To "strike" with a d20 is a Warrior Strike."""
    is_offered = sentence.question and "warrior-strike" in sentence.question.offers
    is_named = "&warrior-strike" in sentence.tokens
    if not (is_offered and "strike" in sentence.line):
        return None
    return "d20" if is_named else "&warrior-strike d20"


def _healing(sentence: Sentence, face: str) -> str | None:
    """A Paladin who "heals, and rolls a 4" has used Divine Light."""
    is_offered = sentence.question and "divine-light" in sentence.question.offers
    return f"&divine-light {face.lstrip('#')}" if is_offered else None


def _asked_ability(sentence: Sentence, ability: str) -> str | None:
    """The ability that is being asked about need not be chosen again."""
    return "" if sentence.question and sentence.question.ability == ability[1:] else None


_WITHOUT = "no|not|decline|skip|forgot"
# Each works on what those before it have left.
SUBSTITUTIONS = (
    Substitution("TERM hit NAME? for", "damage"),
    Substitution("hit NAME? for", _damage),
    Substitution("take hit|damage N", "damage"),
    Substitution("shoot use? TERM", "{0}"),
    Substitution("shoot", "attack"),
    Substitution("plain attack", "attack"),
    Substitution("plain roll? N", _own_die, at="attack defend"),
    Substitution("TERM miss", "{0}"),
    Substitution("N miss $", "{0}"),
    Substitution("TERM roll? N no", "{0} {1}"),
    Substitution(
        "on hit|attack roll N",
        lambda s, face: f"roll {face}" if "&" in s.without() and "that" in s.line else None,
    ),
    Substitution("^ NAME? forgot DIE roll N $", "{0} {1} {2}", at="race"),
    Substitution(f"^ NAME? {_WITHOUT} to? roll? race|d{RACE_DIE} roll?", UNROLLED, at="race"),
    Substitution(f"^ NAME? race|d{RACE_DIE}? {_WITHOUT} roll $", UNROLLED, at="race"),
    Substitution("^ NAME? forgot? skip $", UNROLLED, at="race"),
    Substitution(f"{UNROLLED} roll? N $", "{0}"),
    Substitution("first|second attack|hit", "attack"),
    Substitution("attack? roll? N no|not|decline use? react $", "attack {0}", at=ATTACK),
    Substitution("defend? roll? N no|not|decline use? react $", _block_alone, at=DEFEND),
    Substitution("TERM in|up? TERM", lambda _, one, other: one if one == other else None),
    Substitution("give in|out? TERM", "{0}"),
    Substitution("TERM N vs N N", "{0} {1} {2} {3}"),
    Substitution("again|add TERM", "{0}"),
    Substitution("use both TERM|N", "{0}"),
    Substitution("gain TERM", "{0}"),
    Substitution("^ NAME? WORD reason reroll roll|for|to? N $", "{0} {1} {2}"),
    Substitution("TERM before attack|defend roll", "{0}"),
    Substitution("TERM first|lately|before", "{0}"),
    Substitution("before attack|defend|roll|DIE $", ""),
    Substitution("no|not|decline|skip gain $", lambda s: _declined(s, "&divine-light"), at=REACT),
    Substitution("use? gain roll? N|OLD $", _healing, at=REACT),
    Substitution("attack again? d20", _striking),
    Substitution("d20 N 6s N", "d20 {0} {1}"),
    Substitution("want to TERM", "{0}"),
    Substitution("defend|attack in TERM", "{0}"),
    Substitution("TERM roll? N on DIE", _on_its_own_die),
    Substitution("N on|for TERM N on|for|to attack", "{1} {0} attack {2}"),
    Substitution("race miss? N", "race {0}"),
    Substitution(f"miss race|d{RACE_DIE}", "race"),
    Substitution("TERM no? remark TERM", "{1}"),
    Substitution("TERM vs NAME", lambda s, term, foe: _attacked(s, "", foe) and term, at=ATTACK),
    Substitution(
        "defend vs? NAME attack? N",
        lambda s, n, f: _blocking(s, n) and f"defend {f}",
        at="attack defend",
    ),
    Substitution("take hit|damage", PASS, at=REACT),
    Substitution("^ NAME? take $", f"{{0}} {PASS}", at=REACT),
    Substitution("^ no|not TERM|react NAME? take|pass|decline|keep $", f"{{1}} {PASS}", at=REACT),
    Substitution("^ NAME take hit|attack? $", "{0} defend", at="defender"),
    Substitution("hit|attack back? at|on?", "attack"),
    Substitution("^ attack from NAME", "{0} attack"),
    Substitution("FACES for damage", "{0}"),
    Substitution("TERM N damage roll? N N", "{0} {1} {2} {3}"),
    Substitution("defend to defend", "defend"),
    Substitution("attack again", "attack"),
    Substitution("defend again", "defend"),
    Substitution("defend up N", "defend {0}"),
    Substitution("again attack", "attack"),
    Substitution("TERM", _asked_ability, at="reroll confirm roll"),
    Substitution("take|to TERM", "{0}"),
    Substitution("^ nothing for? NAME? $", f"{{0}} {PASS}", at=REACT),
    Substitution("^ NAME? roll TERM", "{0} {1}"),
    Substitution("use|pick react? TERM", "{0}"),
    # Picks
    Substitution("^ NAMES? both? attack|target|use|pick|vs NAME $", _chosen, at="target defender"),
    Substitution("^ NAMES? both? pick|give|use NAME up|in? on|to? defend $", "{1} defend"),
    Substitution("^ use NAME to defend $", "{0} defend"),
    Substitution("^ NAME target $", "attack {0}"),
    Substitution("^ target NAME $", "attack {0}"),
    Substitution("^ NAME $", "attack {0}", at="target"),
    Substitution("^ NAME $", "{0} defend", at="defender"),
    Substitution(
        "^ NAME win initiative|reroll|NAME? N|OLD to NAME? N $", _won_initiative, at="initiative"
    ),
    Substitution("^ NAME defend for? NAME $", "{0} defend", at="defender"),
    Substitution("^ defender NAME $", "{0} defend"),
    Substitution("^ NAME defender $", "{0} defend"),
    Substitution("^ NAME turn|up to? defend", "{0} defend"),
    Substitution("^ want NAME to? defend", "{0} defend"),
    Substitution("defend to? take attack? $", "defend"),
    Substitution("defend for team $", "defend"),
    Substitution("NAME? attack|target NAMES", _attacked),
    Substitution("^ NAME to? defend", _defending),
    # Of any other player, the refusal of the pick says best what is wrong.
    Substitution("^ NAME defend $", lambda _, name: f"={name[1:]}", at="defender"),
    # Initiative
    Substitution("for|on? initiative", "", at="initiative"),
    Substitution("N NAME? go first $", "{0}", at="initiative"),
    Substitution("N NAME start|win $", "{0}", at="initiative"),
    # Doing without
    Substitution("no|not|decline|skip use? TERM", _declined),
    Substitution("no|not|decline|skip use? react", PASS, at=f"{REACT} prepare"),
    Substitution("pass TERM", _declined),
    Substitution(
        "no|not|decline use? react NAME? roll? FACES $",
        lambda s, n, f: f"{n} {_own_die(s, f)}",
        at="attack defend",
    ),
    Substitution("no|not|decline|skip use? react|TERM NAME? attack", "{1} attack", at=ATTACK),
    Substitution("no|not|decline|skip use? react|TERM NAME? defend", "{1} defend", at=DEFEND),
    Substitution("no|decline|skip use? TERM NAME? roll? N $", _without, at="attack defend"),
    Substitution("^ NAME? not|skip|keep|decline use? $", f"{{0}} {PASS}", at=REACT),
    Substitution("^ NAME? decline|no NAME? attack|roll", _passing_to_attack, at=REACT),
    Substitution("^ pass from NAME $", f"{{0}} {PASS}"),
    # A second try, and a heal
    Substitution("TERM roll|on? N keep $", f"{{0}} {{1}} {PASS}"),
    Substitution("TERM roll|on? N reroll roll|to? N", "{0} {1} {2}"),
    Substitution("no|not|decline reroll", PASS, at="reroll"),
    Substitution("decline keep reroll", "", at="reroll"),
    Substitution("yes? take|use? reroll|again to? roll? N", "{0}", at="reroll"),
    Substitution("yes", "", at="reroll"),
    Substitution("keep|enough on? N|OLD? pass? $", _keeping, at="reroll"),
    Substitution("^ yes? NAME? keep|take|use|rest? up? rest? $", "{0} yes", at="confirm"),
    Substitution("^ NAME? pass|skip $", "{0} no", at="confirm"),
    # Which die is which
    Substitution("attack N NAME N", _ally_too),
    Substitution("^ N for NAME vs", "{1} {0} vs"),
    Substitution("N vs NAME attack? $", _against, at="attack defend"),
    Substitution("N on|to|for? attack vs NAME? roll? N", "attack {0} {1} defend {2}"),
    Substitution("^ NAME? attack? roll? N vs NAME? defend? roll? N|OLD $", _exchange, at=ATTACK),
    Substitution(
        "TERM N attack? roll? N vs NAME? defend? roll? N|OLD $",
        lambda s, a, n, *rest: f"{a} {n} {_exchange(s, '', *rest)}",
        at=ATTACK,
    ),
    Substitution("^ REST $", _allies, at=ATTACK),
    Substitution("N on|to|for|in attack", f"d{WEAPON_DIE} {{0}}"),
    Substitution("N on|to|for|in defend", f"d{GUARD_DIE} {{0}}"),
    Substitution("N on|for race", f"d{RACE_DIE} {{0}}"),
    Substitution("roll? N attack $", f"d{WEAPON_DIE} {{0}}"),
    Substitution("N attack NAME", f"d{WEAPON_DIE} {{0}} {{1}}"),
    Substitution("roll? N defend $", f"d{GUARD_DIE} {{0}}"),
    Substitution(f"to? attack roll? d{WEAPON_DIE}? roll|for|on? N", f"d{WEAPON_DIE} {{0}}"),
    Substitution(f"to? defend roll? d{GUARD_DIE}? roll|for|on? N", f"d{GUARD_DIE} {{0}}"),
    Substitution(f"race roll? d{RACE_DIE}? roll? N", f"d{RACE_DIE} {{0}}"),
    Substitution(f"d{WEAPON_DIE} N on|for d{WEAPON_DIE}", f"d{WEAPON_DIE} {{0}}"),
    Substitution(f"d{GUARD_DIE} N on|for d{GUARD_DIE}", f"d{GUARD_DIE} {{0}}"),
    Substitution("0 on d10 10|#10 $", "d10 10"),
    Substitution("attack|defend|react TERM", "{0}"),
    Substitution("N on DIE for|on TERM", "{2} {1} {0}"),
    Substitution("^ NAME? PICK NAME? attack $", "{0} {1}"),
    Substitution("^ PICK NAME defend $", "{0}"),
)
