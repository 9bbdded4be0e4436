"""A duel's happenings, as lines of the log."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import assert_never

from companion.engine.display.log import LineKind, LogLine, Names, faces_text
from companion.engine.display.styled import Prose, joined, shown_faces, shown_word, strong
from companion.engine.rules.happenings import CommonHappening
from companion.engine.rules.sides import is_team, verb_for
from companion.games.duel.prose.wording import (
    lasting_text,
    loadout_text,
    needs_text,
    ready_text,
    throws_name,
)
from companion.games.duel.rules import happenings as h
from companion.games.duel.rules.content.ability import Ability
from companion.games.duel.rules.content.definitions import STAT_CHANGES, STUN
from companion.games.duel.rules.content.races import RACE_DIE
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.games.duel.rules.content.spells import doubled_by_charge, lost_to_dispel
from companion.games.duel.rules.game import INITIATIVE_DIE
from companion.games.duel.rules.options import DuelOptions
from companion.games.duel.rules.turn.blow import GUARD_DIE, WEAPON_DIE
from companion.games.duel.rules.turn.effects import UNGUARDED
from companion.games.duel.rules.turn.state import ALL_SPELLS, CHARGED, CONCEALED, DISPELLED, RESTING
from companion.text import count, listed, signed

# A half step needs no line when the next happening tells it again.
_TOLD_AGAIN_BY: dict[type, tuple[type, ...]] = {
    h.Attempting: (h.Attempting, h.Used),
    h.Swung: (h.Landed,),
    h.Guarded: (h.Landed,),
}


def _is(side: str) -> str:
    return "are" if is_team(side) else "is"


def rolls_text(used: h.Used, ability: Ability) -> Prose:
    """Every face that was thrown for one use of an ability."""
    shown = partial(shown_faces, used.player, ability.throws[0][0] if ability.throws else 0)
    if len(ability.throws) > 1:
        first, *others = used.faces
        dice = (shown_faces(used.player, ability.throws[1][0], [face]) for face in others)
        return shown([first]) + " against " + joined("+", dice) + f" = {sum(others)}"
    return joined(", then ", map(shown, (*used.discarded, used.faces)))


class Narrator:
    def __init__(self, rulebook: Rulebook, options: DuelOptions, name: Names) -> None:
        self.abilities, self.races, self.name = rulebook.abilities, rulebook.races, name
        self.rulebook, self.options = rulebook, options

    def lines(self, happenings: Sequence[h.DuelHappening | CommonHappening]) -> Iterator[LogLine]:
        for happening, following in zip_longest(happenings, happenings[1:]):
            if isinstance(following, _TOLD_AGAIN_BY.get(type(happening), ())):
                continue
            if not isinstance(happening, CommonHappening) and (line := self._line(happening)):
                yield line

    def _line(self, happening: h.DuelHappening) -> LogLine | None:
        if isinstance(happening, h.Action):
            return self._action(happening)
        if isinstance(happening, h.Progress):
            return self._progress(happening)
        return self._ruling(happening)

    def _action(self, happening: h.Action) -> LogLine:
        name = self.name
        match happening:
            case h.Landed():
                return LogLine(self._blow(happening), figure=self.hp_text(happening.hp))
            case h.Used():
                moves = [self.hp_text(e) for e in happening.effects if isinstance(e, h.HpMoved)]
                return LogLine(self._used(happening), figure=", ".join(moves))
            case h.Attempting(player, ability, faces):
                chosen = f"{name(player)} chooses " + strong(self.abilities[ability].name)
                return LogLine(
                    chosen + (f": rolled {faces_text(faces)}" if faces else ""), LineKind.PENDING
                )
            case h.Swung(player, face, atk):
                d10 = shown_faces(player, WEAPON_DIE, [face])
                swing = f"{name(player)} attacks: d10 " + d10 + f" × Atk {atk} = {face * atk}"
                return LogLine(swing, LineKind.PENDING)
            case h.Guarded(player, face):
                d8 = shown_faces(player, GUARD_DIE, [face])
                return LogLine(f"{name(player)} rolls " + d8 + " on the d8", LineKind.PENDING)
            case h.RaceRolled(player, id, face, worked):
                race = self.races[id]
                outcome = strong(race.boon) + " this turn" if worked else "nothing happens"
                if not face:
                    return LogLine(f"{name(player)} the {race.name} rolls no d12", LineKind.ASIDE)
                d12 = shown_faces(player, RACE_DIE, [face])
                return LogLine(f"{name(player)} the {race.name} (d12: " + d12 + "): " + outcome)
            case h.Fed(player, gain):
                text = f"{name(player)} the Vampyre " + self._change(gain, player)
                return LogLine(text, figure=self.hp_text(gain))
            case h.Ticked(effect, hp):
                cause = strong(self.abilities[effect.ability].name)
                text = f"{name(hp.side)} " + self._change(hp, hp.side) + " from " + cause
                return LogLine(text, figure=self.hp_text(hp))
            case h.Missed(attacker, defender):
                return LogLine(f"{name(attacker)}'s attack misses: {name(defender)} is hidden")
            case h.Passed(player, key, used_any):
                what = "does not react" if key == "react" else "casts nothing"
                what = "does nothing more" if used_any else what
                return LogLine(f"{name(player)} {what}", LineKind.ASIDE)
            case _:
                assert_never(happening)

    def _progress(self, happening: h.Progress) -> LogLine | None:
        name = self.name
        match happening:
            case h.TurnBegan(number, side, foe, skipped, stunned_by):
                act = "rests" if skipped else f"{verb_for(side, 'attack')} {name(foe)}".strip()
                act = self.stunned(side, stunned_by) if stunned_by and not skipped else act
                return LogLine(f"Turn {number}: {name(side)} {act}", LineKind.HEADING)
            case h.TurnEnded():
                return None
            case h.InitiativeRolled(player, face):
                d6 = shown_faces(player, INITIATIVE_DIE, [face])
                return LogLine(f"{name(player)} rolls " + d6 + " for initiative")
            case h.InitiativeSettled(leaders):
                act = "tie, and roll again" if leaders[1:] else verb_for(leaders[0], "start")
                return LogLine(f"{listed(map(name, leaders))} {act}", LineKind.ASIDE)
            case h.Picked(side, key, choice):
                picked = shown_word(side, choice, name(choice))
                if key == "target":
                    return LogLine(f"{name(side)} {verb_for(side, 'take')} on " + picked)
                return LogLine(picked + f" defends for {name(side)}")
            case h.SatOut(player):
                return LogLine(f"{name(player)} is resting, and does not attack", LineKind.ASIDE)
            case h.Expired(player, what):
                return LogLine(self._expired(name(player), what), LineKind.ASIDE)
            case h.WoreOff(side, ability):
                text = f"{self.abilities[ability].name} wears off {name(side)}"
                return LogLine(text, LineKind.ASIDE)
            case h.KnockedOut(side, by_ruling):
                out = strong("out" if by_ruling else "knocked out")
                return LogLine(f"{name(side)} {_is(side)} " + out, LineKind.MOMENT)
            case _:
                assert_never(happening)

    def _ruling(self, happening: h.Overruled) -> LogLine:
        name = self.name
        match happening:
            case h.HpAdjusted(hp):
                return LogLine(
                    f"{name(hp.side)}'s HP is set to {hp.after}", LineKind.RULING, self.hp_text(hp)
                )
            case h.Cleared(who, what, was_laid):
                state = self.abilities[what].name if was_laid else self._state(what)
                return LogLine(f"{name(who)} is cleared of {state}", LineKind.RULING)
            case h.Conceded(hp):
                text = f"{name(hp.side)} {verb_for(hp.side, 'concede')}"
                return LogLine(f"{text}, on {hp.before} HP", LineKind.RULING)
            case h.GaveBack(hp):
                text = f"The Vampyre gives back {hp.before - hp.after}"
                return LogLine(text, figure=self.hp_text(hp))
            case h.WillJoin(player):
                return LogLine(f"{name(player)} will join when this turn ends", LineKind.RULING)
            case h.Joined(player, after, build):
                plays = loadout_text(self.rulebook.loadout(build))
                return LogLine(
                    f"{name(player)} joins after {name(after)}: {plays}", LineKind.RULING
                )
            case _:
                assert_never(happening)

    def stunned(self, side: str, ability: str) -> str:
        return f"{_is(side)} stunned by {self.abilities[ability].name}, and cannot attack"

    def laid(self, laid: h.Laid) -> str:
        """Such as "Bob will lose 3 a turn for 2 turns"."""
        effect, turns = laid.effect, count(laid.turns, "turn")
        who, old = effect.who or effect.side, laid.replaces
        instead = ""
        if old and old.amount != effect.amount:
            was = signed(old.amount) if effect.key in STAT_CHANGES else old.amount
            instead = f", in place of the {was}"
        if effect.key == STUN:
            return f"{self.name(who)} {_is(who)} stunned for {turns}"
        if effect.key in STAT_CHANGES:
            gets = f"{verb_for(who, 'get')} {lasting_text(effect)}"
            return f"{self.name(who)} {gets} for {turns}{instead}"
        verb = "gain" if effect.key == "regen" else "lose"
        return f"{self.name(who)} will {verb} {effect.amount} a turn for {turns}{instead}"

    def _expired(self, who: str, what: str) -> str:
        if what == ALL_SPELLS:
            return f"{who}'s spells are ready again"
        if what in self.abilities:
            return f"{who}'s {self.abilities[what].name} is ready again"
        return f"{who} is no longer {'hidden' if what == CONCEALED else what}"

    def _state(self, what: str) -> str:
        if what in self.abilities:
            return f"the wait on {self.abilities[what].name}"
        return "the wait on spells" if what == ALL_SPELLS else f"being {what}"

    def hp_text(self, move: h.HpMoved) -> str:
        before, after = (signed(hp) if hp < 0 else hp for hp in (move.before, move.after))
        return f"{self.name(move.side)} {before}" + (f" → {after}" if before != after else "")

    def _change(self, move: h.HpMoved, subject: str) -> Prose:
        change = move.after - move.before
        verb = verb_for(subject, "lose" if change < 0 else "gain")
        return f"{verb} " + strong(abs(change)) + (", up to full HP" if move.capped else "")

    def _used(self, used: h.Used) -> Prose:
        ability = self.abilities[used.ability]
        rolls = rolls_text(used, ability)
        needs = f", needs {needs_text(ability)}" if ability.needs and not used.worked else ""
        dice = f" ({throws_name(ability)}: " + rolls + f"{needs})" if used.faces else ""
        verb = "casts" if ability.spell else "uses"
        waits_last = sorted(used.effects, key=lambda effect: isinstance(effect, h.Waits))
        results = [self._effect(effect, used.player) for effect in waits_last]
        if not used.worked:
            verb, results = "tries", ["it fails", *results]
        elif used.declined:
            results = ["turned down", *results]
        named = shown_word(used.player, ability.id, ability.name, "strong")
        opening = f"{self.name(used.player)} {verb} " + named
        return opening + dice + ": " + joined(", ", results or ["nothing happens"])

    def _effect(self, effect: h.Effect, user: str) -> Prose:
        match effect:
            case h.Bonus(_, amount, doubled):
                return f"+{amount} damage" + (
                    f" ({amount // 2} × 2, by Tension Raise)" if doubled else ""
                )
            case h.ExtraGuard(_, amount):
                return f"+{amount} defence"
            case h.HpMoved(side):
                return f"{self.name(side)} " + self._change(effect, side)
            case h.Became(who, condition):
                return self._became(who, condition)
            case h.Waits(what, turns):
                subject = self.abilities[what].name if what in self.abilities else what
                subject = f"{self.name(user)} rests," if what == RESTING else subject
                return f"{subject} {ready_text(turns)}"
            case h.Laid():
                return self.laid(effect)
            case h.Stripped(abilities):
                return f"the blow loses {listed(self.abilities[id].name for id in abilities)}"
            case _:
                assert_never(effect)

    def _became(self, who: str, condition: str) -> str:
        name, lost = self.name(who), lost_to_dispel(self.options)
        return {
            UNGUARDED: f"{name} cannot defend",
            CHARGED: f"{name}'s {doubled_by_charge(self.options)} to damage counts double",
            CONCEALED: f"{name} is hidden for one turn of attack and one of defence",
            DISPELLED: f"{name} {verb_for(who, 'lose')} {lost} and skills for this turn",
        }[condition]

    def _blow(self, blow: h.Landed) -> Prose:
        attacker, defender, sums = (
            self.name(blow.attacker),
            self.name(blow.defender),
            self.sums(blow),
        )
        if not blow.damage:
            return f"{attacker} does {defender} no harm: " + sums
        unseen = f". {defender} cannot react to a hidden attacker's blow" if blow.unseen else ""
        return f"{attacker} hits {defender} for " + strong(blow.damage) + ": " + sums + unseen

    def sums(self, blow: h.Landed, times: str = " × ") -> Prose:
        weapon, bonus = blow.d10 * blow.atk, sum(part.amount for part in blow.parts)
        sums = shown_faces(blow.attacker, WEAPON_DIE, [blow.d10]) + f"{times}{blow.atk}"
        if bonus and (blow.pooled or not blow.d8s):
            sums += f" + {bonus} = {weapon + bonus}"
        else:
            sums += f" = {weapon}"
        if blow.dagger:
            halved = "halved " if blow.unshrouded < weapon + bonus else ""
            sums += f", {halved}by {self.abilities[blow.dagger].name}"
        elif not blow.d8s:
            sums += ", from ambush"
        else:
            d8, pierces = max(blow.d8s), bonus and not blow.pooled
            extra = "".join(f" + {part.amount}" for part in blow.guards)
            guard = d8 * blow.defence + sum(part.amount for part in blow.guards)
            verb = "stopped by" if pierces and weapon < guard else "against"
            sums += f" {verb} " + shown_faces(blow.defender, GUARD_DIE, [d8])
            sums += f"{times}{blow.defence}{extra} = {guard}"
            if len(blow.d8s) > 1:
                sums += f" (d8: {blow.d8s[0]}, then {blow.d8s[1]})"
            if pierces:
                sums += (
                    f", but a bonus of {bonus} gets through"
                    if weapon < guard
                    else f", plus {bonus}"
                )
        if blow.damage != blow.unshrouded:
            sums += f"; Dark Shroud halves the {blow.unshrouded}"
        return sums
