"""The part of the set-up form that arranges teams, and sets them against a boss."""

from collections.abc import Callable, Iterator

from companion.engine.replay.forms import Boss
from companion.session.group.known_characters import KnownCharacters
from companion.tui.actions import Action
from companion.tui.draw.rows import Row, Span, flow
from companion.tui.players_field import PlayersField


class TeamPicker:
    def __init__(self, players: PlayersField, characters: KnownCharacters) -> None:
        self._players, self._characters = players, characters
        self._bosses = {boss.name: boss for boss in characters.game.bosses()}
        # The ready-made boss that was picked, and how many heroes its options were set for.
        self._boss: Boss | None = None
        self._heroes = 0

    def halve(self) -> None:
        seated = self._players.seated()
        half = (len(seated) + 1) // 2
        self._players.set_sides([seated[:half], seated[half:]])

    def next_boss(self) -> str:
        """The name of the ready-made boss after the one that is picked. After the last, none."""
        names = ["", *self._bosses, ""]
        return names[names.index(self._boss.name if self._boss else "") + 1]

    def pick_boss(self, name: str) -> None:
        """Put everyone in one team against that ready-made boss, in place of any other."""
        heroes = [one for one in self._players.seated() if not self._characters.is_boss(one)]
        if not heroes or name in heroes:
            return
        if boss := self._bosses.get(name):
            self._characters.add(name, boss.values)
            self._boss, self._heroes = boss, 0
        self._players.set_sides([heroes, [name]] if boss else self._players.proposed(heroes))

    def changed_options(self, *, has_bosses: bool) -> dict[str, str]:
        """The boss's options, if the number of its opponents has changed. Empty once it is gone."""
        boss, seated = self._boss, self._players.seated()
        heroes = len(seated) - 1 if boss and boss.name in seated and has_bosses else 0
        if boss is None or heroes == self._heroes:
            return {}
        self._boss, self._heroes = (boss if heroes else None), heroes
        return {key: value if heroes else "" for key, value in boss.options_for(heroes).items()}

    def rows(
        self, width: int, character: Callable[[str], Row], *, has_bosses: bool
    ) -> Iterator[tuple[str, Row]]:
        """Each team with a button to move each member, then other ways to part them, labelled."""
        sides = self._players.sides()
        for number, side in enumerate(sides, 1):
            members = (
                [*character(name), Span(" "), Span(" ↓ ", "button", Action("move", (name,)))]
                for name in side
            )
            for depth, row in enumerate(flow(members, width, "  ")):
                yield "" if depth else f"Team {number}", row
        ways = [("Two teams", Action("halve"))] if sides[2:] else []
        if self._players.seated() and has_bosses:
            ways += [(f"vs {name}", Action("boss", (name,))) for name in self._bosses]
        for row in flow(([Span(f" {text} ", "button", does)] for text, does in ways), width, " "):
            yield "", row
        if self._boss:
            yield "", [Span(f"{self._boss.gist}. You play the boss.", "muted")]
