"""The duel's spells and skills, as the engine asks about them when it reads answers."""

from collections.abc import Iterable, Sequence

from companion.engine.display.log import Names
from companion.engine.replay.features import Abilities, Timing
from companion.engine.replay.snapshot import SessionState, Snapshot
from companion.engine.rules.match import Match
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.question import Faces
from companion.errors import Refusal
from companion.games.duel.entries.routines import Usual, habit
from companion.games.duel.party import Party
from companion.games.duel.prose.questions import attack_only, why_not_offered
from companion.games.duel.prose.wording import printed_names, reason_text
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, REACT, Unavailable, Waiting
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.turn.eligibility import why_not
from companion.games.duel.rules.turn.state import ALL_SPELLS


class DuelAbilities(Abilities[Duel]):
    def printed(self, game: Duel) -> dict[str, str]:
        return printed_names(game.rulebook.abilities)

    def name(self, game: Duel, ability: str) -> str:
        return game.rulebook.abilities[ability].name

    def known(self, game: Duel, player: str) -> tuple[str, ...]:
        return tuple(game.fighters[player].loadout.abilities) if player in game.fighters else ()

    def usable(self, game: Duel, player: str) -> tuple[str, ...]:
        return game.phases.usable(player)

    def timing(self, match: Match[Duel], player: str, ability: str) -> Timing:
        turn, fighter = match.game.now, match.game.fighters[player]
        if fighter.side is turn.side:
            late = player in turn.swung
        else:
            attacks_are_over = turn.attack is None and bool(turn.swung)
            is_reaction = REACT in fighter.loadout.abilities[ability].phases
            late = not is_reaction and (turn.blow.defence_asked or attacks_are_over)
        return Timing.LATE if late else Timing.EARLY

    def may_go_back(self, match: Match[Duel], player: str, ability: str) -> bool:
        turn, user = match.game.now, match.game.fighters[player]
        why = why_not(turn, user, user.loadout.abilities[ability])
        spent = why in (Unavailable.USED, Unavailable.CAST, Unavailable.ONE_SKILL)
        return self.timing(match, player, ability) is Timing.LATE and not spent

    def why_unavailable(self, game: Duel, player: str, ability: str) -> str:
        user = game.fighters[player]
        called = user.loadout.abilities[ability]
        why = why_not(game.now, user, called, ATTACK if user.side is game.now.side else DEFEND)
        return reason_text(why, user, called) if why else "it has not been on offer"

    def dice_to_wait(self, game: Duel, player: str, ability: str, name: Names) -> Faces:
        user = game.fighters[player]
        called = user.loadout.abilities[ability]
        if ability in game.now.tried_by(player):
            raise Refusal(f"{name(player)} has already used {called.name} in this turn")
        if called.uses and user.tries.get(ability, 0) >= called.uses:
            raise Refusal(f"{name(player)}'s {called.name} is {Unavailable.USED_UP.value}")
        ready = max(user.waits.get(ability, 0), user.waits.get(ALL_SPELLS, 0) * called.spell)
        if ready:
            when = reason_text(Waiting(ready), user, called)
            raise Refusal(f"{called.name} is recharging: {when}")
        if not called.throws:
            raise Refusal(f"{called.name} has no die to wait with: name it when it is on offer")
        return called.throws[0]

    def withheld(self, match: Match[Duel], routine: Sequence[str]) -> list[str]:
        question, abilities = match.question, match.game.rulebook.abilities
        assert question
        accounted_for = (*question.offers, *match.game.now.tried_by(question.player))
        return [
            id
            for id in routine
            if id in abilities and question.key in abilities[id].phases and id not in accounted_for
        ]

    def after_the_die(self, match: Match[Duel]) -> dict[str, str]:
        assert match.question
        return attack_only(match.game, match.question)

    def why_not_offered(
        self, match: Match[Duel], phrase: list[str], name: Names, wanted: str
    ) -> str:
        assert match.question
        return why_not_offered(match.game, match.question, phrase, name, wanted)

    def routine(self, state: SessionState, player: str) -> tuple[str, ...]:
        return state.extra(Party).routines.get(player, ())

    def habit(self, latest_first: Iterable[Snapshot], now: Snapshot) -> Usual | None:
        return habit(latest_first, now)

    def own_faces(self, answer: StoredAnswer) -> Faces:
        # Quick Draw's second die is the foe's.
        is_opposed = (answer.ability, answer.dice) == ("quick-draw", (4, 4))
        return answer.faces[:1] if is_opposed else answer.faces
