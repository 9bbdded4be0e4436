"""What a duel came to."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from companion.engine.display.document import Block, Bullets, Chart, Grid, Paragraph, Right
from companion.engine.display.log import Names
from companion.engine.display.results import Ending, Highlight, Results
from companion.engine.display.styled import Prose
from companion.engine.rules.happenings import CommonHappening
from companion.engine.rules.setup import MatchTerms
from companion.engine.rules.sides import members_of, side_id
from companion.games.duel.prose.homebrew_text import describe
from companion.games.duel.prose.wording import loadout_name, spells_text
from companion.games.duel.rules import happenings as h
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.game import Duel
from companion.games.duel.turning_points import TurningPoints
from companion.text import count

_WAYS_OUT = {
    Ending.PLAYED_OUT: "knocked out",
    Ending.CONCEDED: "conceded",
    Ending.RULING: "ruled out by the GM",
}


class Exit(Struct, frozen=True):
    """How a side left the match."""

    side: str
    turn: int
    how: Ending


class DuelResults(Results):
    def __init__(self, info: MatchTerms) -> None:
        super().__init__(info, "HP")
        hp = info.setup.options.starting_hp(len(info.sides))
        self.course.add(dict(zip(map(side_id, info.sides), hp, strict=True)))
        self.dealt: Counter[str] = Counter()
        self.taken: Counter[str] = Counter()
        self._exits: list[Exit] = []
        self._conceded: set[str] = set()
        self._moments = TurningPoints()
        self._joiners: dict[str, Build] = {}
        # By side: the member who last stood in a blow, and so takes what is aimed at the team.
        self._exposed: dict[str, str] = {}

    def note(self, happenings: Sequence[h.DuelHappening | CommonHappening]) -> None:
        for happening in happenings:
            self._moments.note(happening)
            match happening:
                case h.TurnEnded(hp):
                    self.course.add({side: max(0, left) for side, left in hp.items()})
                case h.Landed(attacker=attacker, defender=defender, damage=damage):
                    self.dealt[attacker] += damage
                    self.taken[defender] += damage
                case h.Used():
                    self._note_direct_damage(happening)
                case h.Ticked(effect, hp) if effect.key == "poison":
                    self._note_damage(effect.by, hp)
                case h.Picked(side, "defender", player):
                    self._exposed[side] = player
                case h.Swung(player):
                    self._exposed |= {side_id(s): player for s in self.info.sides if player in s}
                case h.Joined(player, _, build):
                    self._joiners[player] = build
                case h.Conceded(move):
                    self._conceded.add(move.side)
                case h.KnockedOut(side, by_ruling):
                    ruling = Ending.CONCEDED if side in self._conceded else Ending.RULING
                    self._conceded.discard(side)
                    how = ruling if by_ruling else Ending.PLAYED_OUT
                    self._exits.append(Exit(side, self._moments.turn, how))

    @property
    def _duel(self) -> Duel:
        duel = self.game
        assert isinstance(duel, Duel)
        return duel

    def ending_by_rules(self) -> Ending:
        return self._exits[-1].how

    def _whole_turns(self) -> int:
        """The length of a match that is over, without a turn that a ruling cut short."""
        return self.game.turn if self.ending is Ending.PLAYED_OUT else max(0, self.game.turn - 1)

    def _note_direct_damage(self, used: h.Used) -> None:
        """HP that an ability took from a foe. What it cost its user is not damage."""
        for move in used.effects:
            if isinstance(move, h.HpMoved) and used.player not in members_of(move.side):
                self._note_damage(used.player, move)

    def _note_damage(self, player: str, move: h.HpMoved) -> None:
        self.dealt[player] += move.before - move.after
        self.taken[self._exposed.get(move.side, members_of(move.side)[0])] += (
            move.before - move.after
        )

    def tallies(self) -> dict[str, Mapping[str, int]]:
        return {"Damage dealt": self.dealt, "Damage taken": self.taken}

    def builds(self) -> dict[str, str]:
        return {id: loadout_name(fighter.loadout) for id, fighter in self._duel.fighters.items()}

    def summary(self, name: Names) -> str:
        """The order in which sides left, where the result does not already say it."""
        if len(self.game.figures()) < 3 or not self._exits:
            return ""
        if all(one.how is Ending.PLAYED_OUT for one in self._exits):
            out = (f"{name(one.side)} (turn {one.turn})" for one in self._exits)
            return f"Knocked out: {', then '.join(out)}."
        out = (
            f"{name(one.side)} ({_WAYS_OUT[one.how]}{f' in turn {one.turn}' if one.turn else ''})"
            for one in self._exits
        )
        return f"Out: {', then '.join(out)}."

    def margin(self) -> str:
        return f" in {count(self.game.turn, 'turn')}" if self.ending is Ending.PLAYED_OUT else ""

    def cause(self, name: Names) -> str:
        if self.ending is Ending.PLAYED_OUT:
            return ""
        last, turns = self._exits[-1], self._whole_turns()
        when = f" after {count(turns, 'turn')}" if turns else ""
        return f": {name(last.side)} {_WAYS_OUT[last.how]}{when}"

    def course_chart(self, name: Names) -> Chart:
        """HP after each turn, and as it is now if a turn is under way."""
        chart, now = self.course.chart("HP", "Turn", name), self.game.figures()
        if now != {side: values[-1] for side, values in self.course.values.items()}:
            for side, hp in now.items():
                chart.series.setdefault(name(side), [0] * self.course.points).append(hp)
        return chart

    def turning_points(self, name: Names) -> list[Prose]:
        return self._moments.told(self._duel.rulebook, name)

    def opening(self, name: Names) -> list[Block]:
        players, rows = (player for side in self.info.sides for player in side), []
        builds = dict(zip(players, self.info.setup.builds, strict=True)) | self._joiners
        for player, build in builds.items():
            loadout = self._duel.rulebook.loadout(build)
            chosen = f"Atk {build.atk}, Def {build.defence}"
            stats = (chosen, str(loadout.atk), str(loadout.defence))
            rows.append((name(player), loadout_name(loadout), *stats, spells_text(loadout)))
        table = Grid(
            ("Player", "Character", "Without race bonus", Right("Atk"), Right("Def"), "Spells"),
            rows,
        )
        blocks: list[Block] = [table]
        if homebrew := self._homebrew():
            blocks += [Paragraph("Homebrew in this match:"), Bullets(homebrew)]
        return blocks + super().opening(name)

    def _homebrew(self) -> list[Prose]:
        """The table's own definitions that the match's characters play with."""
        rulebook, duel = self._duel.rulebook, self._duel
        loadouts = [rulebook.loadout(build) for build in self.info.setup.builds]
        loadouts += [fighter.loadout for fighter in duel.fighters.values()]
        used = (id for one in loadouts for id in (one.race.id, one.role.id, *one.abilities))
        return [describe(id, rulebook) for id in dict.fromkeys(used) if id in rulebook.homebrew]

    def highlights(self, name: Names) -> list[Highlight]:
        found, number, game = [], self.info.number, self.game
        if self._moments.biggest:
            _, blow = self._moments.biggest
            hit = f"{name(blow.attacker)} hit {name(blow.defender)} for {blow.damage}"
            found.append(Highlight("Biggest blow", blow.damage, f"{hit}, in match {number}"))
        if game.over and (turns := self._whole_turns()):
            length = f"match {number}, {count(turns, 'turn')}"
            found.append(Highlight("Longest fight", turns, length))
        return found
