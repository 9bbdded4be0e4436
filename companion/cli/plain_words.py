"""The screen's words, as plain-text play answers them."""

from functools import partial

from companion.engine.display.document import Block, Chart, Heading, Paragraph
from companion.engine.display.log import Names
from companion.engine.parsing.words import whole_number
from companion.engine.replay.projection import check_entry_number
from companion.engine.replay.spec import NO_DICE
from companion.engine.rules.simulation import Simulation
from companion.errors import Refusal
from companion.language.screen_words import ScreenCommand, usages
from companion.reports.board_page import board_page
from companion.reports.exports import files, recap
from companion.reports.layout import resampled
from companion.reports.odds.balance import Balance, balance_of
from companion.reports.odds.forecast import Forecast, line_up_of
from companion.reports.pages import ANSWERS, searched_text
from companion.reports.record.gathering import gather, owed
from companion.reports.record.standings import Standings
from companion.reports.workers import new_pool
from companion.session import folder
from companion.session.open_session import OpenSession
from companion.text import clip, count, fold

USAGES = usages(files.FORMATS, plain=True)
_MOST_ENTRIES, _MOST_FIGURES, _FORECAST_SECONDS = 20, 30, 3.0
_NOTHING = Paragraph("No match has been started yet.")
_TOO_LONG = Paragraph("This match is too long for a quick forecast.")


class PlainWords:
    def __init__(self, session: OpenSession) -> None:
        self._session = session
        session.owed = partial(owed, session)
        # Whether each question is followed by its odds.
        self.odds = False

    def answer(self, command: ScreenCommand) -> list[Block]:
        """Carry out a word. Leaving, on `quit`, is for the caller."""
        word, argument = command.word, command.checked(plain=True).argument
        self._session.file.refresh()
        match word:
            case "quit":
                return [Paragraph("Everything is saved.")]
            case "standings":
                paths = folder.with_recent(self._session.file.path)
                return [*(Standings.of(self._session).page() or [_NOTHING]), *gather(paths).tab()]
            case "recap":
                return recap.blocks(self._session)
            case "forecast":
                return _forecast(*line_up_of(self._session, argument))
            case "balance":
                return _balance(balance_of(self._session, argument))
            case "history":
                return self._history(argument)
            case "odds" if argument:
                self.odds = argument == "on"
                return [Paragraph(f"Odds are {'on' if self.odds else 'off'}.")]
            case "odds":
                return self._odds_page()
        answer = ANSWERS[word](self._session, argument)
        if isinstance(answer, str):
            return [Paragraph(answer)]
        title, blocks = answer.title, answer.blocks
        if isinstance(blocks[0], Chart):
            return _figures(blocks[0])
        return blocks if isinstance(blocks[0], Heading) else [Heading(title, 3), *blocks]

    def odds_text(self) -> str:
        """The exact chances at this question, or nothing if it has none."""
        odds = self._session.table.odds()
        chances = ", ".join(f"{offer} {chance}" for offer, chance in odds.chances.items() if chance)
        return "; ".join(filter(None, (odds.remark, chances)))

    def _odds_page(self) -> list[Block]:
        if not self._session.table.has_dice():
            return [Paragraph(f"{NO_DICE}.")]
        simulation = self._session.table.simulation()
        if simulation is None or self._session.table.board().over:
            return [Paragraph("No match is running, so there are no odds.")]
        blocks: list[Block] = [Paragraph(f"Odds: {odds}")] if (odds := self.odds_text()) else []
        return blocks + _forecast(simulation, self._session.table.name_of)

    def _history(self, query: str) -> list[Block]:
        session = self._session
        if not session.entries:
            raise Refusal("Nothing has been entered yet")
        if (number := whole_number(query)) is not None:
            check_entry_number(number, session.entries, first=1)
            then = Paragraph(f"The table just after entry {number}:")
            return [self._entry(number), then, *board_page(session.table.board(number))]
        numbers, wanted = list(range(1, session.entries + 1)), fold(query)
        if wanted:
            numbers = [n for n in numbers if wanted in searched_text(session, n)]
        if not numbers:
            return [Paragraph(f"No entry holds “{clip(query)}”.")]
        blocks: list[Block] = list(map(self._entry, numbers[-_MOST_ENTRIES:]))
        if len(numbers) > _MOST_ENTRIES:
            blocks.insert(0, Paragraph(f"The last {_MOST_ENTRIES} of {len(numbers):,} entries:"))
        return blocks

    def _entry(self, number: int) -> Paragraph:
        told = " ".join(f"{str(line).rstrip('.')}." for line in self._session.table.log(number))
        source = " from a phone" if self._session.steps.is_from_phone(number) else ""
        return Paragraph(f"Entry {number}{source}, “{self._session.steps.spelled(number)}”: {told}")


def _forecast(simulation: Simulation, names: Names) -> list[Block]:
    forecast = Forecast(simulation)
    forecast.run(_FORECAST_SECONDS)
    return forecast.page(names) if forecast.plays else [_TOO_LONG]


def _balance(balance: Balance) -> list[Block]:
    with new_pool() as pool:
        for _ in balance.run(pool):
            pass
    return balance.page()


def _figures(chart: Chart) -> list[Block]:
    """A chart that can be read aloud."""
    title = f"{chart.title} over {count(chart.points - 1, chart.step.lower())}"
    if chart.points > _MOST_FIGURES:
        title += f", at {_MOST_FIGURES} evenly spaced moments"
    blocks: list[Block] = [Heading(title, 3)]
    for name, values in chart.series.items():
        shown = ", ".join(map(str, resampled(values, min(len(values), _MOST_FIGURES))))
        blocks.append(Paragraph(f"{name}: {shown}. Lowest {min(values)}, highest {max(values)}."))
    return blocks
