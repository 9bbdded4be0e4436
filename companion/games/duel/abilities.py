"""The duel's spells and skills, as the engine asks about them when it reads answers."""

from collections.abc import Sequence

from companion.engine.abilities import Abilities, Timing
from companion.engine.game import Faces
from companion.engine.log import Names
from companion.engine.match import Match
from companion.errors import Refusal
from companion.games.duel.rules.ability import ATTACK, DEFEND, REACT, Waiting
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.state import ALL_SPELLS
from companion.games.duel.wording import printed_names, reason_text


class DuelAbilities(Abilities[Duel]):
    def printed(self, game: Duel) -> dict[str, str]:
        return printed_names(game.rulebook.abilities)

    def name(self, game: Duel, ability: str) -> str:
        return game.rulebook.abilities[ability].name

    def known(self, game: Duel, player: str) -> tuple[str, ...]:
        return tuple(game.fighters[player].loadout.abilities) if player in game.fighters else ()

    def usable(self, game: Duel, player: str) -> tuple[str, ...]:
        turn, fighter = game.now, game.fighters.get(player)
        if fighter is None or turn.side is None or fighter.side.out:
            return ()
        if fighter.side is turn.side:
            phases = [ATTACK]
        elif turn.foe in (None, fighter.side) and turn.defender in (None, fighter):
            phases = [DEFEND, REACT]
        else:
            return ()
        return tuple(ability.id for phase in phases for ability in fighter.loadout.by_phase[phase])

    def timing(self, match: Match[Duel], player: str, ability: str) -> Timing:
        turn, fighter = match.game.now, match.game.fighters[player]
        if fighter.side is turn.side:
            late = player in turn.swung
        else:
            late = (
                turn.blow.defence_asked and REACT not in fighter.loadout.abilities[ability].phases
            )
        return Timing.LATE if late else Timing.EARLY

    def dice_to_wait(self, game: Duel, player: str, ability: str, name: Names) -> Faces:
        user = game.fighters[player]
        called = user.loadout.abilities[ability]
        if ability in game.now.used.get(player, ()):
            raise Refusal(f"{name(player)} has already used {called.name} in this turn")
        ready = max(user.waits.get(ability, 0), user.waits.get(ALL_SPELLS, 0) * called.spell)
        if ready:
            when = reason_text(Waiting(ready), user, called, name)
            raise Refusal(f"{called.name} is recharging: {when}")
        if not called.throws:
            raise Refusal(f"{called.name} has no die to wait with: name it when it is on offer")
        return called.throws[0]

    def withheld(self, match: Match[Duel], routine: Sequence[str]) -> list[str]:
        question, abilities = match.question, match.game.rulebook.abilities
        assert question
        accounted_for = (*question.offers, *match.game.now.used.get(question.player, ()))
        return [
            id
            for id in routine
            if id in abilities and question.key in abilities[id].phases and id not in accounted_for
        ]
