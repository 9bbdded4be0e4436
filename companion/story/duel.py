"""A duel's happenings, in words."""

from companion.rules.duel import happenings as h
from companion.rules.duel.build import ABILITIES
from companion.rules.duel.races import RACES
from companion.rules.duel.state import ALL_SPELLS, RESTING
from companion.rules.duel.use import UNGUARDED
from companion.story.line import Kind, Line, stressed
from companion.story.wording import Names, faces_text, needs_text, ready_text, throws_name
from companion.text import listed, signed


def tell(happening: object, name: Names) -> list[Line]:
    line = _action(happening, name) or _progress(happening, name)
    return [line] if line else []


def _action(happening: object, name: Names) -> Line | None:
    match happening:
        case h.Landed():
            return Line(_blow(happening, name), figure=_hp(happening.hp, name))
        case h.Used():
            moves = [_hp(e, name) for e in happening.effects if isinstance(e, h.HpMoved)]
            return Line(_used(happening, name), figure=", ".join(moves))
        case h.Attempting(player, ability, faces):
            rolled = f": rolled {faces_text(faces)}" if faces else ""
            return Line(
                f"{name(player)} chooses {stressed(ABILITIES[ability].name)}{rolled}", Kind.PENDING
            )
        case h.Swung(player, face, atk):
            return Line(
                f"{name(player)} attacks: d10 {face} × Atk {atk} = {face * atk}", Kind.PENDING
            )
        case h.Guarded(player, face):
            return Line(f"{name(player)} rolls {face} on the d8", Kind.PENDING)
        case h.RaceRolled(player, race, face, worked):
            outcome = stressed(RACES[race].boon) + " this turn" if worked else "nothing happens"
            return Line(f"{name(player)} the {RACES[race].name} (d12: {face}): {outcome}")
        case h.Fed(player, gain):
            text = f"{name(player)} the Vampyre {_change(gain._replace(side=player))}"
            return Line(text, figure=_hp(gain, name))
        case h.Missed(attacker, defender):
            return Line(f"{name(attacker)}'s attack misses: {name(defender)} is concealed")
        case h.Passed(player, key):
            what = "does not react" if key == "react" else "casts nothing"
            return Line(f"{name(player)} {what}", Kind.ASIDE)
        case h.HpAdjusted(hp):
            return Line(f"{name(hp.side)}'s HP is set to {hp.after}", Kind.RULING, _hp(hp, name))
        case h.Cleared(who, what):
            return Line(f"{name(who)} is cleared of {_state(what)}", Kind.RULING)
        case h.Conceded(hp):
            return Line(f"{name(hp.side)} {_verb(hp.side, 'concede')}", Kind.RULING, _hp(hp, name))
    return None


def _progress(happening: object, name: Names) -> Line | None:
    match happening:
        case h.TurnBegan(number, side, own_number, foe, skipped):
            act = "rests" if skipped else f"{_verb(side, 'attack')} {name(foe)}".strip()
            return Line(f"Turn {number}: {name(side)} {act} (own turn {own_number})", Kind.HEADING)
        case h.InitiativeRolled(player, face):
            return Line(f"{name(player)} rolls {face} for initiative")
        case h.InitiativeSettled((leader,)):
            return Line(f"{name(leader)} {_verb(leader, 'start')}", Kind.ASIDE)
        case h.InitiativeSettled(leaders):
            return Line(f"{listed(map(name, leaders))} tie, and roll again", Kind.ASIDE)
        case h.Picked(side, "target", choice):
            return Line(f"{name(side)} take on {name(choice)}")
        case h.Picked(side, _, choice):
            return Line(f"{name(choice)} defends for {name(side)}")
        case h.SatOut(player):
            return Line(f"{name(player)} is resting, and does not attack", Kind.ASIDE)
        case h.Expired(player, what) if what == ALL_SPELLS:
            return Line(f"{name(player)}'s spells are ready again", Kind.ASIDE)
        case h.Expired(player, what) if what in ABILITIES:
            return Line(f"{name(player)}'s {ABILITIES[what].name} is ready again", Kind.ASIDE)
        case h.Expired(player, what):
            return Line(f"{name(player)} is no longer {what}", Kind.ASIDE)
        case h.KnockedOut(side, by_ruling):
            out = stressed("out" if by_ruling else "knocked out")
            return Line(f"{name(side)} {_is(side)} {out}", Kind.MOMENT)
    return None


def _verb(side: str, verb: str) -> str:
    return verb if "+" in side else verb + "s"


def _is(side: str) -> str:
    return "are" if "+" in side else "is"


def _state(what: str) -> str:
    if what in ABILITIES:
        return f"the wait on {ABILITIES[what].name}"
    return "the wait on spells" if what == ALL_SPELLS else f"being {what}"


def _hp(move: h.HpMoved, name: Names) -> str:
    before, after = (f"0 ({signed(hp)})" if hp < 0 else hp for hp in (move.before, move.after))
    return f"{name(move.side)} {before}" + (f" → {after}" if before != after else "")


def _change(move: h.HpMoved) -> str:
    change = move.after - move.before
    verb = _verb(move.side, "lose" if change < 0 else "gain")
    return f"{verb} {stressed(abs(change))}" + " (capped)" * move.capped


def _used(used: h.Used, name: Names) -> str:
    ability = ABILITIES[used.ability]
    rolls = ", then ".join(map(faces_text, (*used.discarded, used.faces)))
    if len(ability.throws) > 1:
        rolls = (
            f"{used.faces[0]} against {'+'.join(map(str, used.faces[1:]))} = {sum(used.faces[1:])}"
        )
    needs = f", needs {needs_text(ability)}" if ability.needs and not used.worked else ""
    dice = f" ({throws_name(ability)}: {rolls}{needs})" if used.faces else ""
    verb = "tries" if not used.worked else "casts" if ability.spell else "uses"
    results = ["it fails"] * (not used.worked) + ["turned down"] * used.declined
    results += [_effect(effect, name) for effect in used.effects]
    return f"{name(used.player)} {verb} {stressed(ability.name)}{dice}: {', '.join(results)}"


def _effect(effect: object, name: Names) -> str:
    match effect:
        case h.Bonus(_, amount, doubled):
            return f"+{amount} to the blow" + ", doubled by the charge" * doubled
        case h.HpMoved(side):
            return f"{name(side)} {_change(effect)}"
        case h.Became(who, condition):
            return "no defence" if condition == UNGUARDED else f"{name(who)} {_is(who)} {condition}"
        case h.Waits(side, what, ready):
            subject = {ALL_SPELLS: "spells ", RESTING: "rests, "}.get(what, f"{what} ")
            return subject + ready_text(side, ready, name)
    assert isinstance(effect, h.Stripped)
    return f"the blow loses {listed(ABILITIES[ability].name for ability in effect.abilities)}"


def _blow(blow: h.Landed, name: Names) -> str:
    attacker, defender = name(blow.attacker), name(blow.defender)
    weapon, bonus = blow.d10 * blow.atk, sum(part.amount for part in blow.parts)
    swing = f"{blow.d10} × {blow.atk} = {weapon}"
    if bonus and (blow.pooled or blow.dagger):
        swing = f"{blow.d10} × {blow.atk} + {bonus} = {weapon + bonus}"
    if blow.dagger:
        halved = ", halved" * (blow.unshrouded < weapon + bonus)
        sums = f"{swing}{halved}, by {ABILITIES[blow.dagger].name}"
    else:
        d8 = max(blow.d8s)
        held = bonus and not blow.pooled and weapon < d8 * blow.defence
        sums = f"{swing} {'stopped by' if held else 'against'} {d8} × {blow.defence}"
        sums += f" = {d8 * blow.defence}"
        if len(blow.d8s) > 1:
            sums += f" (d8: {blow.d8s[0]}, then {blow.d8s[1]})"
        if bonus and not blow.pooled:
            sums += f", plus {bonus}"
    if blow.damage != blow.unshrouded:
        sums += f"; Dark Shroud halves the {blow.unshrouded}"
    if not blow.damage:
        return f"{attacker} does {defender} no harm: {sums}"
    return f"{attacker} hits {defender} for {stressed(blow.damage)}: {sums}"
