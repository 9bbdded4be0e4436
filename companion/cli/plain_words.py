"""The screen's words, as plain-text play answers them."""

from contextlib import suppress
from typing import NamedTuple

from companion.engine.display.document import Block, Chart, Heading, Paragraph
from companion.engine.parsing.word_lookup import choose
from companion.engine.parsing.words import whole_number
from companion.engine.replay.entry import Usage
from companion.engine.replay.projection import check_entry_number
from companion.errors import Refusal
from companion.language import screen_words
from companion.language.history_commands import Help
from companion.language.reader import LONGEST_LINE
from companion.reports import seating
from companion.reports.board_page import board_page
from companion.reports.exports import files
from companion.reports.layout import resampled
from companion.reports.odds.forecast import Forecast
from companion.reports.odds.line_up_forecast import simulation_of
from companion.reports.pages import PAGES, searched_text
from companion.session.open_session import OpenSession
from companion.text import clip, count, fold

WORDS = {word: screen_words.WORDS[word] for word in (*PAGES, "seats", "save", "forecast")} | {
    usage.word: usage
    for usage in (
        Usage("dice", "Show the dice report", "dice"),
        Usage("chart", "Give HP or chips over this match, in figures", "chart"),
        Usage("history [N|TEXT]", "List the last entries, show one, or search", "history dispel"),
        Usage("export [PATH]", "Write the log: Markdown, .html, .csv or .jsonl", "export"),
        Usage("recap", "Give the night in short, to paste into a chat", "recap"),
        Usage(
            "odds [on|off]", "Give the odds and a forecast; on adds odds to each question", "odds"
        ),
        Usage("quit", "Leave; everything is already saved", "quit"),
    )
}
# What to do instead of each word that needs the screen.
_INSTEAD = {
    "setup": "type a line such as new well Ann Bob (help new explains it)",
    "build": "type a character line (help character explains it)",
    "share": "run companion serve SESSION in another terminal",
    "home": "quit leaves, and companion list names the sessions",
    "theme": "the colours are the terminal's own",
    "quick": "each line ends with Enter",
}
_MOST_ENTRIES, _MOST_FIGURES, _FORECAST_SECONDS = 20, 30, 3.0
_TOO_LONG = Paragraph("This match is too long for a quick forecast.")


class Word(NamedTuple):
    word: str
    argument: str


class PlainWords:
    def __init__(self, session: OpenSession) -> None:
        self._session = session
        # Whether each question is followed by its odds.
        self.odds = False

    def read(self, line: str) -> Word | None:
        """None if the line is the session's, as it always is when the session would accept it."""
        first, argument = screen_words.split(line) if len(line) <= LONGEST_LINE else ("", "")
        if (word := fold(first)) not in screen_words.WORDS:
            return None
        with suppress(Refusal):
            command = self._session.read(line)
            if command is not None and not isinstance(command, Help):
                self._session.preview(command)
            return None
        # A wrong roll after a player's name, or after `quick` for Quick-draw, gets its own refusal.
        is_name = self._session.hints.could_pick(word) or word == "quick"
        if is_name and any(letter.isdecimal() for letter in argument):
            return None
        return Word(word, argument)

    def answer(self, word: str, argument: str) -> list[Block]:
        """Carry out a word. Leaving, on `quit`, is for the caller."""
        if word not in WORDS:
            raise Refusal(f"{word} needs the screen (companion play): here, {_INSTEAD[word]}")
        if argument and "[" not in WORDS[word].form:
            raise Refusal(f"“{clip(argument)}” is too much: {word} stands alone")
        self._session.file.refresh()
        match word:
            case "quit":
                return [Paragraph("Everything is saved.")]
            case "export":
                return [Paragraph(files.export(self._session, argument))]
            case "save":
                return [Paragraph(files.save(self._session, argument))]
            case "recap":
                from companion.reports.exports import recap

                return recap.blocks(self._session)
            case "seats":
                return [Paragraph(f"{line}.") for line in seating.answer(self._session, argument)]
            case "forecast":
                simulation, names = simulation_of(self._session.table.snapshot(), argument)
                forecast = Forecast(simulation)
                forecast.run(_FORECAST_SECONDS)
                return forecast.page(names) if forecast.plays else [_TOO_LONG]
            case "history":
                return self._history(argument)
            case "odds" if argument:
                self.odds = choose(argument, "a setting", ["on", "off"]) == "on"
                return [Paragraph(f"Odds are {'on' if self.odds else 'off'}.")]
            case "odds":
                return self._forecast()
        page = PAGES[word](self._session)
        if isinstance(page.blocks[0], Chart):
            return _figures(page.blocks[0])
        titled = isinstance(page.blocks[0], Heading)
        return page.blocks if titled else [Heading(page.title, 3), *page.blocks]

    def odds_text(self) -> str:
        """The exact chances at this question, or nothing if it has none."""
        odds = self._session.table.odds()
        chances = ", ".join(f"{offer} {chance}" for offer, chance in odds.chances.items() if chance)
        return "; ".join(filter(None, (odds.remark, chances)))

    def _forecast(self) -> list[Block]:
        simulation = self._session.table.simulation()
        if simulation is None or self._session.table.board().over:
            return [Paragraph("No match is running, so there are no odds.")]
        forecast = Forecast(simulation)
        forecast.run(_FORECAST_SECONDS)
        blocks: list[Block] = [Paragraph(f"Odds: {odds}")] if (odds := self.odds_text()) else []
        if not forecast.plays:
            return [*blocks, _TOO_LONG]
        return [*blocks, *forecast.page(self._session.table.name_of)]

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
