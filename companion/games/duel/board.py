"""A duel as it stands, for the front ends to draw."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.display.board import Board, Member, Offer, Seat, Sheet, Skill
from companion.engine.display.log import Names
from companion.engine.parsing.quoting import quoted
from companion.engine.rules.question import Question
from companion.games.duel.prose import reactions, wording
from companion.games.duel.prose.questions import doing, headline
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, REACT, Ability, Unavailable
from companion.games.duel.rules.content.definitions import STAT_CHANGES
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.turn.eligibility import why_not
from companion.games.duel.rules.turn.lasting import turns_left
from companion.games.duel.rules.turn.state import CHARGED, CONCEALED, DISPELLED, Fighter, Side
from companion.text import count

_SHROUD_HALVES: dict[tuple[str, ...], str] = {
    (ATTACK,): "will attack hidden",
    (DEFEND,): "will defend hidden",
}


def board(duel: Duel, question: Question | None, name: Names) -> Board:
    seats = tuple(_seat(duel, side, question, name) for side in duel.sides.values())
    shown = Board(progress=f"turn {duel.turn}" if duel.turn else "initiative", seats=seats)
    if question is None:
        return shown
    return replace(
        shown,
        headline=headline(duel, question, name),
        doing=doing(duel, question, name),
        offers=(
            *(_offer(duel, question, id) for id in question.offers),
            *(_pick(duel, question, id, name) for id in question.picks),
        ),
    )


def _pick(duel: Duel, question: Question, id: str, name: Names) -> Offer:
    if question.key == "target":
        gist = f"{duel.sides[id].shown_hp} HP"
    else:
        gist = f"Def {duel.now.stat(duel.fighters[id], DEFEND)}"
    return Offer(id, quoted(name(id)), gist=gist, is_player=True)


def _offer(duel: Duel, question: Question, id: str) -> Offer:
    ability = duel.rulebook.abilities.get(id)
    if ability is None:
        return Offer(id, id)
    dice, needs = wording.throws_name(ability), wording.needs_text(ability)
    gist = wording.gist_of(ability, duel.options, question.key)
    if question.key == REACT:
        now = reactions.gist(duel.now, duel.fighters[question.player], ability)
        gist = ", ".join(filter(None, (now, wording.lasting_gist(ability)))) if now else gist
    if ability.uses:
        left = ability.uses - duel.fighters[question.player].tries.get(id, 0)
        gist = ", ".join(filter(None, (gist, f"{count(left, 'use')} left")))
    return Offer(
        id=id,
        word=id,
        name=ability.name,
        roll=f"{needs} on {dice}" if needs else dice,
        gist=gist,
        dice=duel.first_dice(id),
    )


def _seat(duel: Duel, side: Side, question: Question | None, name: Names) -> Seat:
    roles = {
        "winner": side.id in duel.winners,
        "out": side.out,
        "attacking": side is duel.now.side,
        "defending": side is duel.now.foe,
    }
    return Seat(
        id=side.id,
        name=name(side.id),
        members=tuple(Member(player, name(player)) for player in side.members),
        amount=side.shown_hp,
        full=side.full,
        role=next((role for role, holds in roles.items() if holds), ""),
        asked=question is not None and question.player in (side.id, *side.members),
        sheets=tuple(_sheet(duel, fighter, question, name) for fighter in duel.now.members(side)),
    )


def _sheet(duel: Duel, fighter: Fighter, question: Question | None, name: Names) -> Sheet:
    own = question if question and question.player == fighter.id else None
    abilities = fighter.loadout.abilities.values()
    return Sheet(
        id=fighter.id,
        name=name(fighter.id),
        build=wording.loadout_name(fighter.loadout),
        stats=(("Atk", duel.now.stat(fighter, ATTACK)), ("Def", duel.now.stat(fighter, DEFEND))),
        conditions=tuple(_conditions(duel, fighter)),
        skills=tuple(_skill(duel, fighter, ability, own) for ability in abilities),
    )


def _skill(duel: Duel, user: Fighter, ability: Ability, own: Question | None) -> Skill:
    phase = own.key if own and own.key in user.loadout.by_phase else ""
    why = why_not(duel.now, user, ability, phase)
    if why is Unavailable.PHASE:
        why = why_not(duel.now, user, ability)
    return Skill(
        id=ability.id,
        name=ability.name,
        group="spells" if ability.spell else "",
        when=wording.when_text(ability),
        reason=wording.reason_text(why, user, ability) if why else "",
        gist=wording.gist_of(ability, duel.options, ability.phases[0]),
        offered=own is not None and ability.id in own.offers,
    )


def _conditions(duel: Duel, fighter: Fighter) -> list[str]:
    conditions = list(_lasting(duel, fighter))
    if fighter.side.id in duel.now.dispelled:
        conditions.append(wording.condition_text(DISPELLED, duel.options))
    if fighter.charged:
        conditions.append(wording.condition_text(CHARGED, duel.options))
    if fighter.concealed:
        whole = wording.condition_text(CONCEALED, duel.options)
        conditions.append(_SHROUD_HALVES.get(fighter.concealed, whole))
    if fighter.resting:
        # Resting hides every other reason, so the other waits are named here too.
        for what, ready in fighter.waits.items():
            ability = duel.rulebook.abilities.get(what)
            until = wording.ready_text(ready - fighter.side.turns)
            conditions.append(f"{ability.name if ability else what}: {until}")
    return conditions


def _lasting(duel: Duel, fighter: Fighter) -> Iterator[str]:
    """Such as "Venom: −3 HP, 2 more turns". A team's HP and its stun show on its first sheet."""
    together: dict[tuple[str, int], list[str]] = {}
    for effect in fighter.side.lasting:
        is_stat = effect.key in STAT_CHANGES
        if effect.who in ("", fighter.id) and (is_stat or fighter.id == fighter.side.members[0]):
            key = (duel.rulebook.abilities[effect.ability].name, turns_left(duel.now, effect))
            together.setdefault(key, []).append(wording.lasting_text(effect))
    for (ability, turns), does in together.items():
        yield f"{ability}: {', '.join(does)}, {count(turns, 'more turn')}"
