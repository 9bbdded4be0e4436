"""Wishing Well and Poisoned Well, as the rest of the program sees them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from companion.engine.display.board import Board
from companion.engine.display.document import Block, Bullets, Heading, Paragraph
from companion.engine.display.log import LogLine, Names
from companion.engine.display.results import Luck, Results
from companion.engine.display.story import Story
from companion.engine.parsing.word_lookup import Labels
from companion.engine.replay.snapshot import MatchInfo, Projector, Snapshot
from companion.engine.replay.spec import GameSpec, Topic
from companion.engine.rules.match import Match
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.roster import Roster
from companion.engine.rules.setup import MatchSetup
from companion.games.well import board, narration
from companion.games.well.entries import ChooseFaces, NewWell
from companion.games.well.rules import rulings
from companion.games.well.rules.game import Well
from companion.games.well.rules.options import LEAST_STAKE, OPTIONS, WellOptions
from companion.lazy import LazyModule
from companion.text import count, signed

if TYPE_CHECKING:
    from companion.games.well import dialect, lesson, odds, results, story
else:
    dialect = LazyModule("companion.games.well.dialect")
    lesson = LazyModule("companion.games.well.lesson")
    results = LazyModule("companion.games.well.results")
    story = LazyModule("companion.games.well.story")
    odds = LazyModule("companion.games.well.odds")

_NET = "In the Well: the chips that a player has won in pots, less those that they have paid."
_POISON = "The thrower never pays: for each face of their own, they pick a neighbour who does."


class WellSpec(GameSpec[Well]):
    setup_type = NewWell
    commands = (ChooseFaces,)
    options = OPTIONS
    unit = "chips"
    scores_early_end = True
    # The dice were thrown, whoever's turn it turns out to have been.
    personal_answers = False

    def __init__(self, id: str, title: str, help: str, *, poisoned: bool) -> None:
        self.id, self.title, self.help, self.poisoned = id, title, help, poisoned

    @cached_property
    def dialect(self) -> object:
        return dialect.WellDialect()

    def options_for(self, players: Sequence[str], chosen: Mapping[str, Any]) -> WellOptions:
        defaults: dict[str, Any] = {"games": len(players), "first": players[0]}
        return WellOptions(**{**defaults, **chosen})

    def start(self, info: MatchInfo, projector: Projector) -> Well:
        players = tuple(side[0] for side in info.sides)
        return Well(players, info.setup.options, poisoned=self.poisoned)

    def join(self, projector: Projector, player: str, after: str) -> None:
        projector.running().overrule(lambda well: rulings.join(well, player, after))

    def labels(self, match: Match[Well], roster: Roster) -> Labels:
        offers = super().labels(match, roster).offers
        return Labels(offers, {roster.name(match.game.neighbour(side)): side for side in offers})

    def answer_name(self, match: Match[Well]) -> str:
        return "pick" if match.game.poison else "throw"

    def offer_name(self, game: Well, offer: str) -> str:
        return f"pick ({offer})" if offer else ""

    def narrate(self, after: Snapshot, name: Names) -> Iterable[LogLine]:
        return narration.lines(after.happenings, name, poisoned=self.poisoned)

    def board(self, match: Match[Well], name: Names) -> Board:
        return board.board(match.game, match.question, name)

    def terms(self, setup: MatchSetup) -> str:
        options: WellOptions = setup.options
        return (
            f"{count(options.games, 'game')}, {count(options.chips, 'chip')} each, d{options.die}"
        )

    def house_rules(self, setup: MatchSetup) -> list[str]:
        rules = super().house_rules(setup)
        if setup.options.chips < LEAST_STAKE:
            rules.insert(0, f"a stake of under {LEAST_STAKE} chips")
        return rules

    def state(self, game: Well, name: Names) -> dict[str, Any]:
        net = {name(player): chips for player, chips in game.net.items()}
        return super().state(game, name) | {"pot": game.pot, "net": net}

    def winners(self, game: Well) -> dict[str, tuple[str, ...]]:
        games = {f"game {number}": takers for number, takers in enumerate(game.takers, 1)}
        return super().winners(game) | (games if game.options.games > 1 else {})

    def differences(self, old: Well, new: Well, name: Names) -> Iterator[str]:
        yield from super().differences(old, new, name)
        if old.pot != new.pot:
            yield f"pot {old.pot} → {new.pot}"
        if old.number > 1 or new.number > 1:
            before = {name(id): net for id, net in old.settled.items()}
            for id, net in new.settled.items():
                if (was := before.get(name(id), 0)) != net:
                    yield f"{name(id)}'s winnings {signed(was)} → {signed(net)}"

    def lesson(self) -> list[Block]:
        return lesson.lesson(poisoned=self.poisoned)

    def help_topics(self, snapshot: Snapshot) -> Iterable[Topic]:
        return [
            (word, lambda: [Heading("Winnings"), Paragraph(_NET)])
            for word in ("winnings", "won", "net")
        ]

    def vocabulary(self, snapshot: Snapshot) -> dict[str, list[str]]:
        return {"Terms": ["won"]}

    def how_to_play(self, setup: MatchSetup | None) -> list[Block]:
        steps = [
            "Each player has a stack of chips, and owns an equal share of the die's faces.",
            "In turn, throw three dice. Each die costs its owner a chip, which goes in the pot.",
            *([_POISON] if self.poisoned else []),
            "Once the throw is paid, whoever has run out takes the pot, and throws first next.",
        ]
        rules = self.house_rules(setup) if setup else []
        return [Bullets(steps), Paragraph(f"House rules: {'; '.join(rules) or 'none'}.")]

    def results(self, info: MatchInfo) -> Results:
        return results.WellResults(info)

    def story(self, game: Well, name: Names) -> Story:
        return story.WellStory(name, poisoned=self.poisoned)

    def simulation(self, snapshot: Snapshot) -> "odds.WellSimulation":
        return odds.WellSimulation(snapshot, poisoned=self.poisoned)

    def luck(self, answers: Sequence[StoredAnswer], after: Snapshot) -> Iterator[Luck]:
        return odds.luck(after, poisoned=self.poisoned)


WELL = WellSpec(
    id="well",
    title="Wishing Well",
    help="Pay a chip when your number is thrown. Run out first to take the pot.",
    poisoned=False,
)
POISONED = WellSpec(
    id="poisoned",
    title="Poisoned Well",
    help="The Well, but a neighbour pays when you throw your own face.",
    poisoned=True,
)
