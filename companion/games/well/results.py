"""What a Well match came to."""

from collections.abc import Sequence

from companion.engine.display.document import Block, Chart, Paragraph
from companion.engine.display.log import Names
from companion.engine.display.results import Ending, Highlight, Results, Series
from companion.engine.display.styled import Prose, strong
from companion.engine.rules.happenings import CommonHappening
from companion.engine.rules.setup import MatchTerms
from companion.games.well.rules.game import Well
from companion.games.well.rules.happenings import ChipsAdjusted, Collected, GameWon, WellHappening
from companion.text import count, listed, signed


class WellResults(Results):
    fold_title = "Throw by throw"

    def __init__(self, info: MatchTerms) -> None:
        super().__init__(info, "chips")
        self.course.add({side[0]: info.setup.options.chips for side in info.sides})
        self.games: list[GameWon] = []
        # The stacks after the last throw, and as each game ended.
        self._stacks: dict[str, int] = {}
        self._finishes: list[dict[str, int]] = []

    def note(self, happenings: Sequence[WellHappening | CommonHappening]) -> None:
        for happening in happenings:
            if isinstance(happening, Collected):
                self.course.add(happening.stacks)
                self._stacks = happening.stacks
            elif isinstance(happening, ChipsAdjusted):
                self._stacks = self._stacks | {happening.player: happening.after}
            elif isinstance(happening, GameWon):
                self.games.append(happening)
                self._finishes.append(self._stacks)
                self._stacks = {}

    @property
    def game(self) -> Well:
        well = super().game
        assert isinstance(well, Well)
        return well

    def ending_by_rules(self) -> Ending:
        adjusted = any(isinstance(happening, ChipsAdjusted) for happening in self.last.happenings)
        return Ending.RULING if adjusted else Ending.PLAYED_OUT

    def players(self) -> list[str]:
        return list(self.game.net)

    def net(self) -> dict[str, int]:
        return self.game.settled

    def margin(self) -> str:
        if self.game.options.match == "games":
            return f", with {count(self.game.won.get(self.game.winners[0], 0), 'game')}"
        net = self.game.net[self.game.winners[0]]
        return f", {count(net, 'chip')} up" if net > 0 else ""

    def summary(self, name: Names) -> str:
        if self.game.options.games == 1 or not self.games:
            return ""
        winners = ", then ".join(listed(map(name, game.shares)) for game in self.games)
        return f"{'Games' if self.games[1:] else 'Game 1'} won by {winners}."

    def course_chart(self, name: Names) -> Chart:
        return self.course.chart("Chips in hand", "Throw", name)

    def turning_points(self, name: Names) -> list[Prose]:
        told: list[Prose] = []
        for game, stacks in zip(self.games, self._finishes, strict=True):
            takers = listed(map(name, game.shares))
            verb = "share" if len(game.shares) > 1 else "takes"
            pot, throws = sum(game.shares.values()), count(game.throws, "throw")
            text = f" {takers} {verb} the pot of {pot} after {throws}."
            if others := {id: left for id, left in stacks.items() if id not in game.shares}:
                nearest = min(others, key=others.__getitem__)
                left = f"had {count(others[nearest], 'chip')} to go"
                text += f" {name(nearest)} {left if others[nearest] else 'ran out too'}."
            told.append(strong(f"Game {game.number}:") + text)
        return told

    def opening(self, name: Names) -> list[Block]:
        if len(self.games) < 2:
            return super().opening(name)
        nets = Series()
        for net in ({}, *(game.net for game in self.games)):
            nets.add(net)
        return [nets.chart("Winnings", "Game", name)]

    def closing(self, name: Names) -> list[Block]:
        well = self.game
        nets = ", ".join(f"{name(player)} {signed(net)}" for player, net in self.net().items())
        told = f"Winnings: {nets}."
        if well.pot:
            told += f" That leaves out the game in hand, with {count(well.pot, 'chip')} in its pot."
        return [Paragraph(told)]

    def highlights(self, name: Names) -> list[Highlight]:
        found = []
        for game in self.games:
            pot, where = (
                sum(game.shares.values()),
                f"game {game.number} of match {self.info.number}",
            )
            taken = f"{count(pot, 'chip')} to {listed(map(name, game.shares))}, in {where}"
            found.append(Highlight("Biggest pot", pot, taken))
            length = f"{where}, {count(game.throws, 'throw')}"
            found.append(Highlight("Longest game", game.throws, length))
        return found
