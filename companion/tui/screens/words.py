"""Carries out the words that the screen adds to the table language."""

from collections.abc import Callable, Sequence
from pathlib import Path

from textual.screen import Screen

from companion.errors import CompanionError, Refusal
from companion.language.words import QUOTES, choose
from companion.projection.roster import NOBODY
from companion.projection.state import PICKS
from companion.story.phrase import phrase
from companion.table.table import Table
from companion.text import clip, fold, printable
from companion.tui.actions import WORDS
from companion.tui.looks import LOOKS
from companion.tui.readback import Notice, refusal
from companion.tui.screens.forms import People
from companion.tui.settings import Settings
from companion.tui.sharing import Sharing


def _split(line: str) -> tuple[str, str]:
    word, _, rest = line.strip().partition(" ")
    return fold(word), rest.strip()


class ScreenWords:
    """Other screens are imported when they are first opened, to keep the launch quick."""

    def __init__(
        self,
        screen: Screen[None],
        table: Table,
        settings: Settings,
        say: Callable[[Notice], None],
        enter_lines: Callable[[Sequence[str]], None],
        app_does: Callable[[str], None],
    ) -> None:
        self._screen, self._table, self._settings = screen, table, settings
        self._say, self._enter_lines, self._app_does = say, enter_lines, app_does
        self.sharing = Sharing(table.path)

    def claims(self, line: str) -> bool:
        """A player called Dice or Home can still be picked by name."""
        word, frame = _split(line)[0], self._table.ledger.frames[-1]
        if word not in WORDS:
            return False
        match = frame.resume() if word in frame.roster.ids else None
        return not (match and match.question and match.question.key in (*PICKS, "neighbour"))

    def read_back(self, line: str) -> Notice | None:
        if self.claims(line):
            return Notice(f"⏎ {WORDS[_split(line)[0]].help}", "good")
        return None

    def help(self, word: str) -> None:
        from companion.tui.screens import pages

        self._screen.app.push_screen(pages.help_on(word, self._table.ledger.frames[-1]))

    def carry_out(self, line: str) -> Notice:
        word, rest = _split(line)
        if rest and "[" not in WORDS[word].form:
            raise Refusal(f"“{clip(rest)}” is too much: {word} stands alone")
        if word == "export":
            return self._export(rest.strip(QUOTES))
        if word == "odds":
            wanted = rest and choose(rest, "a setting", ["on", "off"])
            self._settings.odds = wanted == "on" if wanted else not self._settings.odds
            self._settings.save()
            return Notice(
                f"Odds and forecasts are {'on' if self._settings.odds else 'off'}.", "figure"
            )
        if word == "share":
            how = rest and choose(rest, "a way to share", ["lan", "off"])
            self._screen.run_worker(self._share(how), group="share")
            return Notice("" if how == "off" else "Starting the players' page…", "muted")
        if word in ("theme", "home", "quit"):
            look = rest and choose(rest, "a theme", list(LOOKS))
            self._app_does(f"{word} {look}")
        else:
            self._open(word, rest)
        return Notice()

    def _open(self, word: str, rest: str) -> None:
        app, ledger = self._screen.app, self._table.ledger
        if word == "history":
            from companion.tui.screens.history import HistoryScreen

            if not ledger.history:
                raise Refusal("Nothing has been entered yet")
            app.push_screen(HistoryScreen(self._table, rest), self._mended)
        elif word == "setup":
            from companion.tui.screens.setup import SetupScreen

            form = SetupScreen(ledger.frames[-1], self._people(), odds=self._settings.odds)
            app.push_screen(form, lambda done: self._enter_lines(done.lines if done else []))
        elif word == "build":
            from companion.tui.screens.builder import BuilderScreen

            builder = BuilderScreen(ledger.frames[-1], self._people())
            app.push_screen(
                builder, lambda made: self._enter_lines([phrase(made, NOBODY)] if made else [])
            )
        else:
            from companion.tui.screens.pages import PAGES

            app.push_screen(PAGES[word](ledger))

    def _people(self) -> People:
        return People(self._table.ledger.frames[-1].roster, self._table.path)

    def _mended(self, notice: Notice | None) -> None:
        self._say(notice or Notice())

    def _export(self, typed: str) -> Notice:
        from companion.export import files

        path = files.write(
            self._table, "md", Path(typed) if typed else files.free_path(self._table)
        )
        return Notice(printable(f"Exported to {path}"), "good")

    async def _share(self, how: str) -> None:
        from companion.tui.screens import pages

        if how == "off":
            await self.sharing.stop()
            self._say(Notice("The players' page is off.", "figure"))
            return
        try:
            await self.sharing.start(lan=how == "lan")
        except (CompanionError, OSError) as error:
            self._say(refusal(error))
            return
        self._say(Notice(f"The players' page is at {self.sharing.url}", "figure"))
        if self._screen.is_active:
            page = pages.share(self.sharing.url, lan=self.sharing.lan)
            self._screen.app.push_screen(
                page, lambda more: self._enter_lines([more] if more else [])
            )
