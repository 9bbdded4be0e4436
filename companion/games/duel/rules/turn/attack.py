"""The attacks and reactions of one turn, in the rulebook's order."""

from companion.engine.rules.question import PASS, UNROLLED, Faces, Question
from companion.games.duel.rules import happenings as h
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, PREPARE, REACT
from companion.games.duel.rules.content.races import RACE_DIE, RACE_NEEDS
from companion.games.duel.rules.turn.blow import GUARD_DIE, WEAPON_DIE, Blow
from companion.games.duel.rules.turn.effects import attempt
from companion.games.duel.rules.turn.eligibility import offers
from companion.games.duel.rules.turn.state import Fighter, Turn


async def fight(turn: Turn, attackers: list[Fighter], defender: Fighter) -> None:
    """Each attacker's attacks, and then the defender's reactions."""
    for attacker in attackers:
        if attacker.resting:
            turn.happenings.append(h.SatOut(attacker.id))
            continue
        race = attacker.loadout.race
        if race.feeds and attacker.side.id not in turn.dispelled:
            gain = turn.gain(attacker.side, race.feeds)
            turn.fed += gain.after - gain.before
            turn.happenings.append(h.Fed(attacker.id, gain))
        turn.attack = (attacker.id, 1)
        await _attack(turn, attacker, defender)
        if _strikes_again(turn, attacker) and not _finished(turn, defender):
            turn.attack = (attacker.id, 2)
            await _attack(turn, attacker, defender)
        if _finished(turn, defender):
            break
    turn.attack = None
    if turn.open and not turn.ended and defender.loadout.by_phase[REACT]:
        await _until_pass(turn, defender, REACT)


def _strikes_again(turn: Turn, attacker: Fighter) -> bool:
    return (
        attacker.loadout.race.strikes_twice
        and turn.race_rolls.get(attacker.id, False)
        and attacker.side.id not in turn.dispelled
    )


def _finished(turn: Turn, defender: Fighter) -> bool:
    """Whether further attacks are dropped: the defender is down, and nothing could save them."""
    if turn.ended or defender.side.hp > 0:
        return turn.ended
    known = defender.loadout.abilities
    return not (
        turn.open and any(known[id].can_save(turn.options) for id in offers(turn, defender, REACT))
    )


def _misses(turn: Turn, defender: Fighter) -> bool:
    return DEFEND in defender.concealed and turn.options.shroud == "miss"


async def _attack(turn: Turn, attacker: Fighter, defender: Fighter) -> None:
    blow = turn.blow = Blow(attacker.id)
    if _misses(turn, defender):
        turn.happenings.append(h.Missed(attacker.id, defender.id))
        await _until_pass(turn, attacker, PREPARE)
        return
    if turn.owes_race_roll(attacker, ATTACK):
        await _race_roll(turn, attacker)
    blow.d10 = await _phase(turn, attacker, ATTACK, WEAPON_DIE)
    if turn.ended:
        return
    turn.swung += (attacker.id,)
    turn.happenings.append(h.Swung(attacker.id, blow.d10, turn.stat(attacker, ATTACK)))
    if blow.dagger or turn.is_ambush():
        _land(turn, attacker, defender, ())
        return

    if turn.owes_race_roll(defender, DEFEND):
        await _race_roll(turn, defender)
    blow.defence_asked = True
    d8 = await _phase(turn, defender, DEFEND, GUARD_DIE)
    if turn.ended:
        return
    is_open = ATTACK not in attacker.concealed
    turn.open |= is_open
    if not d8:
        turn.happenings.append(h.Missed(attacker.id, defender.id))
        return
    d8s: Faces = (d8,)
    if blow.may_reroll(d8):
        turn.happenings.append(h.Guarded(defender.id, d8))
        again = await Question("reroll", defender.id, (GUARD_DIE,), (PASS,), ability=blow.reroll_by)
        d8s += () if again == PASS else again
    damage = _land(turn, attacker, defender, d8s)
    if is_open:
        turn.taken += damage


async def _race_roll(turn: Turn, fighter: Fighter) -> None:
    reply = await Question("race", fighter.id, (RACE_DIE,), optional=True)
    face = 0 if reply == UNROLLED else reply[0]
    worked = turn.race_rolls[fighter.id] = face >= RACE_NEEDS
    turn.happenings.append(h.RaceRolled(fighter.id, fighter.loadout.race.id, face, worked))


async def _phase(turn: Turn, user: Fighter, phase: str, die: int) -> int:
    """Abilities, then the die that closes the phase. Gives 0 if an ability closed it instead."""
    turn.phase_uses = ()
    while True:
        reply = await Question(phase, user.id, (die,), offers(turn, user, phase), live=True)
        if isinstance(reply, tuple):
            face: int = reply[0]
            return face
        if reply:
            await attempt(turn, user, user.loadout.abilities[reply])
            if turn.ended or (phase == DEFEND and _misses(turn, user)):
                return 0


async def _until_pass(turn: Turn, user: Fighter, phase: str) -> None:
    turn.phase_uses = ()
    while available := offers(turn, user, phase):
        reply = await Question(phase, user.id, (), (*available, PASS), live=True)
        if reply == PASS:
            turn.happenings.append(h.Passed(user.id, phase, bool(turn.phase_uses)))
            return
        if reply:
            await attempt(turn, user, user.loadout.abilities[reply])


def _land(turn: Turn, attacker: Fighter, defender: Fighter, d8s: Faces) -> int:
    blow, side = turn.blow, defender.side
    atk, defence = turn.stat(attacker, ATTACK), turn.stat(defender, DEFEND)
    whole, damage = turn.damage(defender, blow.d10 * atk, max(d8s) * defence if d8s else 0)
    turn.happenings.append(
        h.Landed(
            attacker=attacker.id,
            defender=defender.id,
            d10=blow.d10,
            atk=atk,
            d8s=d8s,
            defence=defence,
            parts=blow.parts,
            guards=blow.guards,
            dagger=blow.dagger,
            pooled=turn.options.bonus == "pooled",
            unshrouded=whole,
            damage=damage,
            hp=side.move_hp(side.hp - damage),
            unseen=ATTACK in attacker.concealed and bool(defender.loadout.by_phase[REACT]),
        )
    )
    return damage
