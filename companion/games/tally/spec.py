"""The score sheet, as the rest of the program sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from companion.engine.display.board import Board
from companion.engine.display.document import Block, Bullets, Grid, Paragraph
from companion.engine.display.log import LogLine, Names
from companion.engine.display.results import Results
from companion.engine.display.styled import strong
from companion.engine.entries.new_match import New
from companion.engine.entries.paper import OwnGames, game_called
from companion.engine.replay.snapshot import MatchInfo, Projector, Snapshot
from companion.engine.replay.spec import GameSpec
from companion.engine.rules.match import Match
from companion.engine.rules.setup import MatchSetup
from companion.engine.rules.sides import side_id
from companion.games.tally import board, narration
from companion.games.tally.rules.game import NEXT, ScoreSheet
from companion.games.tally.rules.happenings import TallyHappening
from companion.games.tally.rules.options import OPTIONS, USUAL_NAME, TallyOptions
from companion.lazy import LazyModule
from companion.text import count

if TYPE_CHECKING:
    from companion.games.tally import dialect, results
else:
    dialect = LazyModule("companion.games.tally.dialect")
    results = LazyModule("companion.games.tally.results")


class NewTally(New):
    game: Literal["tally"]
    builds: tuple[()]
    options: TallyOptions


class TallySpec(GameSpec[ScoreSheet]):
    id, title, unit = "tally", USUAL_NAME, "score"
    help = "Any game of points, such as Farkle: give each score, and it keeps the totals."
    setup_type = NewTally
    options = OPTIONS
    teams = "optional"
    has_dice = False
    scores_early_end = True

    @cached_property
    def interpreter(self) -> type:
        return dialect.TallyInterpreter

    @cached_property
    def dialect(self) -> object:
        return dialect.TallyDialect()

    def options_for(self, players: Sequence[str], chosen: Mapping[str, Any]) -> TallyOptions:
        return TallyOptions(**chosen)

    def start(self, info: MatchInfo, projector: Projector) -> ScoreSheet:
        options = info.setup.options
        if not game_called(options.name, projector.catalog):
            projector.set_extra(projector.extra(OwnGames).having(options.name))
        return ScoreSheet(map(side_id, info.sides), options)

    def join(self, projector: Projector, player: str, after: str) -> None:
        projector.running().overrule(lambda sheet: sheet.join(player, after))

    def narrate(self, after: Snapshot, name: Names) -> Iterable[LogLine]:
        own = (one for one in after.happenings if isinstance(one, TallyHappening))
        return filter(None, (narration.line_of(one, name) for one in own))

    def board(self, match: Match[ScoreSheet], name: Names) -> Board:
        return board.board(match.game, match.question, name)

    def title_of(self, setup: MatchSetup) -> str:
        return str(setup.options.name)

    def terms(self, setup: MatchSetup) -> str:
        options: TallyOptions = setup.options
        goal = options.goal and f"to {options.goal:,}"
        rounds = options.rounds and count(options.rounds, "round")
        return ", ".join(filter(None, (f"the {options.wins}est wins", goal or "", rounds or "")))

    def state(self, game: ScoreSheet, name: Names) -> dict[str, Any]:
        return {"scores": {name(side): total for side, total in game.totals.items()}}

    def lesson(self) -> list[Block]:
        steps = [
            strong("Score.") + " Each player or team has one score in a round, given in any order.",
            strong("Round.")
            + f" It ends when all have one. {NEXT} gives 0 to those who have none.",
            strong("End.") + " At its goal, after its rounds or on end, the best total wins.",
        ]
        lines = [
            ("Ann, who is asked, scores 350", "350"),
            ("Cat scores 1,000 and 200", "Cat 1000+200"),
            ("Bob scores nothing", NEXT),
            ("Ann's was really 300", "fix Ann 300"),
        ]
        return [
            Paragraph("Play any game by its own rules. The sheet only adds up."),
            Bullets(steps),
            Grid(("A round", "Type"), lines),
        ]

    def results(self, info: MatchInfo) -> Results:
        return results.TallyResults(info)


TALLY = TallySpec()
