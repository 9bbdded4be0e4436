"""Simple, sensible players for the forecast. Their rolls are never stored."""

from collections.abc import Callable, Mapping, Sequence

from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.match import TurnCheckpoint
from companion.engine.rules.question import PASS, Question
from companion.engine.rules.sides import side_id
from companion.engine.rules.simulation import Handicap, Simulation
from companion.games.duel.party import rulebook_of
from companion.games.duel.rules.build import HANDICAPS, Build
from companion.games.duel.rules.content.ability import ATTACK, DEFEND
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.happenings import Attempting
from companion.games.duel.rules.turn.effects import NO, YES
from companion.games.duel.rules.turn.state import Fighter, Turn

# Own turns for each 100 HP after which a play is given up. Typical builds need under ten.
_STALEMATE = 60


def _foe_of(turn: Turn, user: Fighter) -> Fighter:
    return (
        turn.defender
        if turn.defender and turn.defender is not user
        else turn.fighters[turn.blow.attacker]
    )


def _worth_dispelling(turn: Turn, user: Fighter) -> bool:
    if user is not turn.defender:
        return not user.loadout.role.skills
    attacker = _foe_of(turn, user)
    stripped = turn.stat(attacker, ATTACK) - attacker.loadout.build.atk
    return bool(turn.blow.parts) or stripped >= turn.stat(user, DEFEND) - user.loadout.build.defence


def _worth_charging(turn: Turn, user: Fighter) -> bool:
    known = user.loadout.abilities
    return "soul-devour" in known or known.keys().isdisjoint(("flameburst", "sheerwind"))


# An ability that is not named here is used whenever it is on offer.
_WHEN: dict[str, Callable[[Turn, Fighter], bool]] = {
    "all-in": lambda turn, user: user.side.hp <= turn.foes(user)[0].hp,
    "heal": lambda _, user: user.side.hp <= 10,
    "dispel": _worth_dispelling,
    "tension-raise": _worth_charging,
    "hidden-dagger": lambda turn, user: (
        turn.stat(_foe_of(turn, user), DEFEND) * 2 > user.loadout.atk
    ),
}


class DuelSimulation(Simulation):
    """Plays the latest match's line-up afresh."""

    def __init__(self, snapshot: Snapshot, builds: Sequence[Build] = ()) -> None:
        """With `builds`, those are played in place of the match's own."""
        self._snapshot = snapshot
        info, checkpoint = snapshot.info, snapshot.checkpoint
        assert info and checkpoint
        setup = info.setup
        duel = Duel(info.sides, builds or setup.builds, setup.options, rulebook_of(snapshot))
        super().__init__(
            TurnCheckpoint(duel),
            whole_match=True,
            live=snapshot.running and not checkpoint.serial,
            most_turns=round(_STALEMATE * len(info.sides) * max(1, setup.options.hp / 100)),
        )

    def handicap(self, changes: Mapping[str, int]) -> Handicap | None:
        info = self._snapshot.info
        assert info
        seats = [(player, side_id(side)) for side in info.sides for player in side]
        builds, words = [], {}
        for (player, side), build in zip(seats, info.setup.builds, strict=True):
            if change := changes.get(side):
                points = build.points + change
                if points not in HANDICAPS:
                    return None
                # The split stays as near as it can to what the player chose.
                atk = round(build.atk * points / build.points)
                build = build.model_copy(update={"points": points, "atk": atk})
                words[player] = f"points={build.points} atk={build.atk}"
            builds.append(build)
        return Handicap(words, DuelSimulation(self._snapshot, builds))

    def choose(self, game: Duel, question: Question) -> str:
        turn, key = game.now, question.key
        if key == "target":
            return min(question.picks, key=lambda side: game.sides[side].hp)
        if key == "defender":
            one, other = question.picks
            fighters = game.fighters
            tougher = turn.stat(fighters[other], DEFEND) > turn.stat(fighters[one], DEFEND)
            return other if tougher else one
        user = game.fighters[question.player]
        if question.ability:
            return _after_roll(game, question, user)
        for id in question.offers:
            # What the table has defined in place of one of these is another ability.
            if id not in _WHEN or user.loadout.abilities[id].definition or _WHEN[id](turn, user):
                return id
        return ""


def _after_roll(duel: Duel, question: Question, user: Fighter) -> str:
    """Whether to keep a heal, or to roll a die again."""
    last = duel.happenings[-1]
    roll = last.faces[0] if isinstance(last, Attempting) else 0
    if question.key == "confirm":
        return YES if user.side.hp <= 0 or roll >= 10 else NO
    always_works = roll and not duel.rulebook.abilities[question.ability].needs
    return PASS if always_works and 2 * roll > question.dice[0] else ""
