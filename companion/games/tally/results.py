"""What a score sheet came to."""

from collections.abc import Sequence
from operator import itemgetter
from typing import cast

from msgspec.structs import replace

from companion.engine.display.document import Block, Chart, Grid, Right
from companion.engine.display.log import Names
from companion.engine.display.results import Highlight, Results, Score
from companion.engine.display.styled import Prose, strong
from companion.engine.rules.setup import MatchTerms
from companion.engine.rules.sides import side_id
from companion.games.tally.board import points_text, round_rows
from companion.games.tally.rules.game import ScoreSheet
from companion.games.tally.rules.happenings import RoundEnded
from companion.text import signed


class TallyResults(Results):
    fold_title = "Score by score"

    def __init__(self, info: MatchTerms) -> None:
        super().__init__(info, "score")
        self.course.add({side_id(side): 0 for side in info.sides})

    @property
    def game(self) -> ScoreSheet:
        return cast(ScoreSheet, super().game)

    def note(self, happenings: Sequence[object]) -> None:
        for happening in happenings:
            if isinstance(happening, RoundEnded):
                self.course.add(happening.totals)

    def scores(self) -> list[Score]:
        return [replace(one, points=self.game.totals[one.side]) for one in super().scores()]

    def margin(self) -> str:
        return f", with {points_text(self.game.totals[self.game.winners[0]])}"

    def summary(self, name: Names) -> str:
        totals, low = self.game.totals, self.game.options.wins == "low"
        others = [side for side in totals if side not in self.game.winners]
        ranked = sorted(others, key=totals.__getitem__, reverse=not low)
        told = ", ".join(f"{name(side)} {points_text(totals[side])}" for side in ranked)
        return told and f"{told}."

    def course_chart(self, name: Names) -> Chart:
        return self.course.chart("Total", "Round", name)

    def closing(self, name: Names) -> list[Block]:
        sheet = self.game
        rows: list[Sequence[Prose]] = [row for row in round_rows(sheet) if any(row[1:])]
        ruled = [
            total - sum(r.get(side, 0) for r in sheet.rounds)
            for side, total in sheet.totals.items()
        ]
        if any(ruled):
            rows.append(("Rulings", *(signed(change) if change else "" for change in ruled)))
        rows.append([strong("Total"), *(strong(points_text(n)) for n in sheet.totals.values())])
        return [Grid(("Round", *(Right(name(side)) for side in sheet.totals)), rows)]

    def highlights(self, name: Names) -> list[Highlight]:
        scores = [(points, side) for one in self.game.rounds for side, points in one.items()]
        points, side = max(scores, key=itemgetter(0), default=(0, ""))
        if points <= 0 or self.game.options.wins == "low":
            return []
        text = f"{points_text(points)} by {name(side)}, in match {self.number}"
        return [Highlight(f"Best round of {self.title}", points, text)]
