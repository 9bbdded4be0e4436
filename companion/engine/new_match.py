"""The entry that starts a match, and how one is made from a line-up."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from companion.engine import names
from companion.engine.entry import Entry, Restatement, spelled
from companion.engine.game import Illegal
from companion.engine.happenings import Abandoned
from companion.engine.log import Kind, Line, Names, quoted
from companion.engine.match import Match, TurnCheckpoint
from companion.engine.options import check_options
from companion.engine.roster import Roster
from companion.engine.sides import Sides, members_of, side_id
from companion.engine.snapshot import MatchInfo, Projector, Snapshot
from companion.errors import Refusal
from companion.text import fold, listed
from events.envelope import Text

if TYPE_CHECKING:
    from companion.engine.spec import AnySpec

MOST_PLAYERS = 32


class New(Entry):
    """Each game has a subclass, which narrows `game`, `builds` and `options`."""

    type: Literal["new"] = "new"
    game: str
    # The players by name, since this entry may introduce them.
    sides: tuple[tuple[Text, ...], ...]
    builds: tuple[Any, ...]
    options: Any
    rematch: bool
    # The keys of the options given on this line, and of those kept from the last match.
    typed: tuple[Text, ...]
    kept: tuple[Text, ...]
    rules: int

    variant: ClassVar[str] = "game"
    essential: ClassVar[bool] = True

    def apply(self, projector: Projector) -> None:
        spec = projector.catalog.games[self.game]
        if self.rules not in spec.rules_versions:
            raise Illegal(f"it was played under version {self.rules} of the rules: upgrade")
        projector.roster, sides = seat(spec, self.sides, projector.roster)
        check_options(spec.options, self.options)
        number = projector.info.number + 1 if projector.info else 1
        info = MatchInfo(spec=spec, setup=self, sides=sides, number=number)
        match = Match(TurnCheckpoint(spec.start(info, projector)))
        if projector.match and projector.match.question:
            match.game.happenings.insert(0, Abandoned())
        projector.info, projector.match = info, match

    def spell(self, before: Snapshot) -> str:
        words = ["rematch"] if self.rematch else ["new", self.game, *self._spell_sides(before)]
        roster = before.roster.with_names(self.players_named())
        for option in before.catalog.games[self.game].options:
            if option.key in self.typed:
                value = getattr(self.options, option.key)
                words.append(
                    f"{option.key}={value if option.values else quoted(roster.name(value))}"
                )
        return spelled(*words)

    def _spell_sides(self, before: Snapshot) -> list[str]:
        """In quotes throughout if any name could be read as going on from the word before it."""
        named, title = self.players_named(), before.catalog.games[self.game].title
        runs_on = any(names.known_length(named[i:], before.roster) > 1 for i in range(len(named)))
        if runs_on or fold(named[0]) in fold(title).split():
            return [side_id(f'"{name}"' for name in side) for side in self.sides]
        return [quoted(side_id(side)) for side in self.sides]

    def log(self, after: Snapshot, name: Names, told: list[Line]) -> list[Line]:
        assert after.info
        spec = after.info.spec
        about = " · ".join(filter(None, (line_up_text(after.info, name), spec.terms(self))))
        lines = [Line(f"Match {after.number}: {spec.title}", Kind.MATCH), Line(about, Kind.SETUP)]
        if rules := spec.house_rules(self):
            lines.append(Line(f"House rules: {'; '.join(rules)}", Kind.SETUP))
        if Abandoned() in after.happenings:
            lines.insert(0, Line("The match is abandoned", Kind.ASIDE))
        return lines + told

    def belongs_to_match(self, before: Snapshot) -> bool:
        return False

    def restated(self, change: Restatement) -> "New":
        typed = self.chosen(change.now, self.typed)
        for option in change.now.catalog.games[self.game].options:
            if not option.values and option.key in typed:
                typed[option.key] = change.id(str(typed[option.key]))
        if self.rematch:
            spec, sides, kept = rematch_terms(change.now)
            return new_match(spec, sides, typed, change.now, kept=kept, rules=self.rules)
        sides = tuple(tuple(map(change.name, side)) for side in self.sides)
        spec = change.now.catalog.games[self.game]
        return new_match(spec, sides, typed, change.now, rules=self.rules)

    def players_named(self) -> list[str]:
        return [name for side in self.sides for name in side]

    def chosen(self, snapshot: Snapshot, keys: tuple[str, ...]) -> dict[str, object]:
        """The values of the options with those keys."""
        declared = (option.key for option in snapshot.catalog.games[self.game].options)
        return {key: getattr(self.options, key) for key in declared if key in keys}


def line_up_text(info: MatchInfo, name: Names) -> str:
    return listed(name(side_id(side)) for side in info.sides)


def seat(spec: "AnySpec", sides: Sides, roster: Roster) -> tuple[Roster, Sides]:
    """The roster once it knows these names, and their ids. It refuses an illegal line-up."""
    roster = roster.with_names(name for side in sides for name in side)
    ids = tuple(tuple(map(roster.id_of, side)) for side in sides)
    with roster.explaining():
        _check_sides(spec, ids)
    return roster, ids


def _check_sides(spec: "AnySpec", sides: Sides) -> None:
    players = [player for side in sides for player in side]
    if len(players) > MOST_PLAYERS:
        raise Illegal(f"A match takes at most {MOST_PLAYERS} players, not {len(players)}")
    for side in sides:
        if len(side) != spec.side_size == 1:
            raise Illegal("{} is a team: a name cannot hold +, and pairs play teams", side_id(side))
        if len(side) != spec.side_size:
            raise Illegal("{} is not a pair: write each team as Ann+Bob", side_id(side))
    if len(sides) < 2:
        unit = "players" if spec.side_size == 1 else "pairs"
        raise Illegal(f"{spec.title} takes at least 2 {unit}, not {len(sides)}")
    for player, seats in Counter(players).items():
        if seats > 1:
            raise Illegal(
                "{} is named twice in the match: each player needs their own name", player
            )


def rematch_terms(snapshot: Snapshot) -> tuple["AnySpec", Sides, dict[str, object]]:
    """What a rematch keeps: the game, those now seated, and the options that the table chose."""
    info, match = snapshot.info, snapshot.match
    if info is None or match is None:
        raise Refusal("There has been no match to repeat: start one with new")
    seats = match.game.sides_for_rematch()
    kept = info.setup.chosen(snapshot, info.setup.typed + info.setup.kept)
    for option in info.spec.options:
        if not option.values and kept.get(option.key) not in seats:
            kept.pop(option.key, None)
    sides = tuple(tuple(map(snapshot.roster.name, members_of(side))) for side in seats)
    return info.spec, sides, kept


def new_match(
    spec: "AnySpec",
    sides: Sides,
    typed: Mapping[str, object],
    snapshot: Snapshot,
    *,
    kept: Mapping[str, object] | None = None,
    rules: int | None = None,
) -> New:
    """The entry for these names and options. A rematch has options `kept`, even if none."""
    roster, ids = seat(spec, sides, snapshot.roster)
    players = [player for side in ids for player in side]
    keys = [option.key for option in spec.options]
    if not typed.keys() <= set(keys):
        raise Refusal(f"Its options are not those of {spec.id}")
    with roster.explaining():
        builds = spec.builds_for(players, snapshot)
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
