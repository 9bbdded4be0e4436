"""The entry that starts a match, and how one is made from a line-up."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar, Literal

from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.entries.line_ups import LineUps
from companion.engine.parsing import names
from companion.engine.parsing.line_up import MOST_PLAYERS
from companion.engine.parsing.quoting import quoted, quoted_text
from companion.engine.replay.entry import CarryOver, Entry, spelled
from companion.engine.replay.snapshot import MatchInfo, Projector, Snapshot
from companion.engine.replay.spec import AnySpec
from companion.engine.rules.game import Illegal
from companion.engine.rules.happenings import Abandoned
from companion.engine.rules.match import Match, TurnCheckpoint
from companion.engine.rules.roster import Roster
from companion.engine.rules.setup import MatchSetup, MatchTerms, check_options, value_text
from companion.engine.rules.sides import Sides, members_of, side_id
from companion.errors import Refusal
from companion.text import fold, listed


class New(Entry, MatchSetup):
    """Each game has a subclass, which narrows `game`, `builds` and `options`."""

    type: Literal["new"] = "new"

    variant: ClassVar[str] = "game"
    essential: ClassVar[bool] = True

    def apply(self, projector: Projector) -> None:
        spec = projector.catalog.games[self.game]
        if self.rules not in spec.rules_versions:
            raise Illegal(f"it was played under version {self.rules} of the rules: upgrade")
        projector.roster, sides = seat(spec, self.sides, projector.roster)
        check_options(spec.options, self.options, len(sides))
        number = projector.info.number + 1 if projector.info else 1
        info = MatchInfo(spec=spec, setup=self, sides=sides, number=number)
        match = Match(TurnCheckpoint(spec.start(info, projector)))
        if projector.match and projector.match.question:
            match.game.happenings.insert(0, Abandoned())
        projector.info, projector.match = info, match
        seated = frozenset(player for side in sides for player in side)
        projector.set_extra(projector.extra(LineUps).seating(seated, number))

    def spell(self, before: Snapshot) -> str:
        words = ["rematch"] if self.rematch else ["new", self.game, *self._spell_sides(before)]
        roster = before.roster.with_names(self.players_named())
        for option in before.catalog.games[self.game].options:
            if option.key in self.typed:
                value = value_text(getattr(self.options, option.key))
                value = quoted(roster.name(value)) if option.names_player else value
                words.append(f"{option.key}={quoted_text(value) if option.names_game else value}")
        return spelled(*words)

    def _spell_sides(self, before: Snapshot) -> list[str]:
        """The sides as typed. All are quoted if two names side by side could be read as one."""
        named, spec = self.players_named(), before.catalog.games[self.game]
        runs_on = any(names.known_length(named[i:], before.roster) > 1 for i in range(len(named)))
        if runs_on or fold(named[0]) in fold(spec.title).split():
            sides = [side_id(f'"{name}"' for name in side) for side in self.sides]
        else:
            sides = [quoted(side_id(side)) for side in self.sides]
        needs_vs = spec.teams == "always" and min(map(len, self.sides)) == 1
        return [" vs ".join(sides)] if needs_vs else sides

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        spec = after.spec
        about = " · ".join(filter(None, (line_up_text(after.latest.info, name), spec.terms(self))))
        lines = [
            LogLine(f"Match {after.number}: {spec.title_of(self)}", LineKind.MATCH),
            LogLine(about, LineKind.SETUP),
        ]
        if rules := spec.house_rules(self):
            lines.append(LogLine(f"House rules: {'; '.join(rules)}", LineKind.SETUP))
        if Abandoned() in after.happenings:
            lines.insert(0, LogLine("The match is abandoned", LineKind.ASIDE))
        return lines + told

    def belongs_to_match(self, before: Snapshot) -> bool:
        return False

    def restated(self, change: CarryOver) -> "New":
        declared = change.now.catalog.games[self.game].options
        typed = self.values_of(declared, self.typed)
        for option in declared:
            if option.names_player and option.key in typed:
                typed[option.key] = change.id(str(typed[option.key]))
        if self.rematch:
            spec, sides, kept = rematch_terms(change.now)
            return new_match(spec, sides, typed, change.now, kept=kept, rules=self.rules)
        sides = tuple(tuple(map(change.name, side)) for side in self.sides)
        spec = change.now.catalog.games[self.game]
        return new_match(spec, sides, typed, change.now, rules=self.rules)

    def written_out(self) -> "New":
        """A rematch as the `new` that it stands for, so that it needs no match before it."""
        typed = (*self.typed, *(key for key in self.kept if key not in self.typed))
        return self.model_copy(update={"rematch": False, "typed": typed, "kept": ()})

    def players_named(self) -> list[str]:
        return [name for side in self.sides for name in side]


def line_up_text(info: MatchTerms, name: Names) -> str:
    return listed(name(side_id(side)) for side in info.sides)


def seat(spec: AnySpec, sides: Sides, roster: Roster) -> tuple[Roster, Sides]:
    """The roster with these names added, and the sides as ids. An illegal line-up is refused."""
    roster = roster.with_names(name for side in sides for name in side)
    ids = tuple(tuple(map(roster.id_of, side)) for side in sides)
    with roster.explaining():
        _check_sides(spec, ids)
    return roster, ids


def _check_sides(spec: AnySpec, sides: Sides) -> None:
    players = [player for side in sides for player in side]
    if len(players) > MOST_PLAYERS:
        raise Illegal(f"A match takes at most {MOST_PLAYERS} players, not {len(players)}")
    for side in sides:
        if side[1:] and spec.teams == "never":
            raise Illegal("{} is a team: a name cannot hold +, and teams play teams", side_id(side))
        if len(side) > spec.largest_team:
            raise Illegal(f"A team has at most {spec.largest_team} members, not {len(side)}")
    if len(sides) < 2:
        unit = "teams" if any(side[1:] for side in sides) else "players"
        raise Illegal(f"{spec.title} takes at least 2 {unit}, not {len(sides)}")
    for player, seats in Counter(players).items():
        if seats > 1:
            raise Illegal(
                "{} is named twice in the match: each player needs their own name", player
            )


def rematch_terms(snapshot: Snapshot) -> tuple[AnySpec, Sides, dict[str, object]]:
    """What a rematch keeps: the game, those now seated, and the options that the table chose."""
    info, match = snapshot.info, snapshot.match
    if info is None or match is None:
        raise Refusal("There has been no match to repeat: start one with new")
    seats = match.game.sides_for_rematch()
    kept = info.setup.values_of(info.spec.options, info.setup.typed + info.setup.kept)
    for option in info.spec.options:
        if option.names_player and kept.get(option.key) not in seats:
            kept.pop(option.key, None)
        if isinstance(each := kept.get(option.key), tuple):
            # Each side keeps its own, wherever it now sits, and one that joined has the least.
            own = dict(zip(map(side_id, info.sides), each, strict=True))
            kept[option.key] = tuple(own.get(side, min(each)) for side in seats)
    sides = tuple(tuple(map(snapshot.roster.name, members_of(side))) for side in seats)
    return info.spec, sides, kept


def new_match(
    spec: AnySpec,
    sides: Sides,
    typed: Mapping[str, object],
    snapshot: Snapshot,
    *,
    kept: Mapping[str, object] | None = None,
    rules: int | None = None,
) -> New:
    """The entry for these names and `typed` options. Giving `kept` options makes it a rematch."""
    roster, ids = seat(spec, sides, snapshot.roster)
    players = [player for side in ids for player in side]
    keys = [option.key for option in spec.options]
    if not typed.keys() <= set(keys):
        raise Refusal(f"Its options are not those of {spec.id}")
    with roster.explaining():
        builds = spec.builds_for(players, snapshot)
    assert issubclass(spec.setup_type, New)
    return spec.setup_type(
        game=spec.id,
        sides=sides,
        builds=builds,
        options=spec.options_for(players, {**(kept or {}), **typed}),
        rematch=kept is not None,
        typed=tuple(key for key in keys if key in typed),
        kept=tuple(kept or ()),
        rules=rules if rules and rules in spec.rules_versions else spec.rules_versions[-1],
    )
