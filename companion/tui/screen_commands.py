"""Reads and carries out the words that the screen adds to the table language."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from textual.message import Message
from textual.screen import Screen

from companion.engine.commands import Resume
from companion.engine.input.command import Input
from companion.engine.parsing.word_lookup import choose, find
from companion.errors import CompanionError, Refusal
from companion.language.screen_words import WORDS, split
from companion.text import clip, fold
from companion.tui.actions import Request, ScreenCommand
from companion.tui.input.readback import Notice, refusal
from companion.tui.input.resuming import Resuming
from companion.tui.settings import Settings
from companion.tui.sharing import Reach, Sharing
from companion.tui.themes import THEMES

if TYPE_CHECKING:
    from companion.tui.app import Companion

_SWITCH = ["on", "off"]
_REACHES = {"lan": Reach.LAN, "play": Reach.PLAY}
_WAYS_TO_SHARE = ["lan", "play", "off", "watch", "next", "copy", "open"]


class ScreenCommands:
    """Other screens are imported when they are first opened, to keep the launch quick."""

    @dataclass
    class Reported(Message):
        """Something that was started earlier has finished."""

        notice: Notice

    @dataclass
    class Requested(Message):
        """A form or a page has closed with something to submit."""

        requests: Sequence[Request]

    def __init__(self, screen: Screen[None], resuming: Resuming, settings: Settings) -> None:
        self._screen, self._session, self._settings = screen, resuming.session, settings
        self._resuming = resuming
        self.sharing = Sharing(self._session)
        # How often `share` has been given. Only the latest is answered.
        self._shares = 0

    @property
    def _app(self) -> "Companion":
        return cast("Companion", self._screen.app)

    def read(self, line: str) -> ScreenCommand | None:
        """None if the line is the session's. A player called Dice can still be picked by name."""
        word, rest = split(line)
        if fold(word) not in WORDS or self._session.hints.could_pick(word, self._resuming.at):
            return None
        # Homebrew may have the word as its id. A wrong roll after it gets the session's refusal.
        if self._is_offered(word) and (self._is_answer(line) or rest.isdecimal()):
            return None
        # These may be a player's name, or short for one.
        if fold(word) in ("save", "recap", "forecast") and self._is_answer(line):
            return None
        # The word is also short for Quick-draw, and for any name that begins with it.
        if fold(word) == "quick" and self._is_answer(line if fold(rest) in _SWITCH else word):
            return None
        return ScreenCommand(fold(word), rest)

    def _is_offered(self, word: str) -> bool:
        match = self._session.table.snapshot(self._resuming.at).match
        return bool(match and match.question and fold(word) in match.question.offers)

    def _is_answer(self, line: str) -> bool:
        try:
            command = self._resuming.read(line)
            return isinstance(command, Input | Resume) and bool(self._session.preview(command))
        except Refusal:
            return False

    def run(self, command: ScreenCommand) -> Notice:
        word, argument = command.word, str(command.argument)
        if argument and "[" not in WORDS[word].form:
            raise Refusal(f"“{clip(argument)}” is too much: {word} stands alone")
        match word:
            case "export":
                from companion.reports.exports import files

                return Notice(files.export(self._session, argument), "good")
            case "save":
                from companion.reports.exports import files

                return Notice(files.save(self._session, argument), "good")
            case "recap":
                self._open_recap()
            case "forecast":
                self._open_forecast(argument)
            case "odds":
                return self._switch_odds(argument and choose(argument, "a setting", _SWITCH))
            case "quick":
                return self._switch_quick(argument and choose(argument, "a setting", _SWITCH))
            case "share":
                # A bare "o" is off, not open.
                how = find(argument, {"off": "off"}) or argument
                how = how and choose(how, "a way to share", _WAYS_TO_SHARE)
                self._shares += 1
                self._screen.run_worker(self._share(how, self._shares), group="share")
                return Notice("" if how == "off" else "Starting the players' page…", "muted")
            case "seats":
                from companion.reports import seating

                return Notice(" · ".join(seating.answer(self._session, argument)), "figure")
            case "theme":
                self._app.action_theme(argument and choose(argument, "a theme", list(THEMES)))
            case "home":
                self._app.action_home()
            case "quit":
                self._app.exit()
            case "history":
                self._open_history(command.argument)
            case "setup":
                self._open_setup()
            case "build":
                self._open_builder()
            case _:
                from companion.tui.screens import pages

                self._app.push_screen(pages.report(word, self._session))
        return Notice()

    def help(self, word: str) -> None:
        from companion.tui.screens import pages

        self._app.push_screen(pages.help_on(word, self._session.table.snapshot()))

    def _report(self, notice: Notice | None) -> None:
        self._screen.post_message(self.Reported(notice or Notice()))

    def _request(self, request: Request | None) -> None:
        self._screen.post_message(self.Requested([request] if request else []))

    def _open_history(self, query: str | int) -> None:
        from companion.tui.screens.history import HistoryScreen

        if not self._session.entries:
            raise Refusal("Nothing has been entered yet")
        self._app.push_screen(HistoryScreen(self._session, query), self._report)

    def _open_setup(self) -> None:
        from companion.tui.screens.forms import People
        from companion.tui.screens.setup import SetupScreen, Start

        def closed(start: Start | None) -> None:
            self._screen.post_message(self.Requested(start.commands if start else []))

        form = SetupScreen(People(self._session), odds=self._settings.odds)
        self._app.push_screen(form, closed)

    def _open_builder(self) -> None:
        from companion.tui.builder.characters import KnownCharacters
        from companion.tui.builder.screen import BuilderScreen
        from companion.tui.screens.forms import People

        def closed(entries: Sequence[Request] | None) -> None:
            self._screen.post_message(self.Requested(entries or []))

        self._app.push_screen(BuilderScreen(KnownCharacters(People(self._session))), closed)

    def _switch_odds(self, wanted: str) -> Notice:
        self._settings.odds = wanted == "on" if wanted else not self._settings.odds
        self._settings.save()
        return Notice(f"Odds and forecasts are {'on' if self._settings.odds else 'off'}.", "figure")

    def _switch_quick(self, wanted: str) -> Notice:
        self._settings.quick = wanted == "on" if wanted else not self._settings.quick
        self._settings.save()
        on = "on: a digit enters its die at once, and a letter begins an ordinary line"
        return Notice(f"Quick keys are {on if self._settings.quick else 'off'}.", "figure")

    def _open_forecast(self, line_up: str) -> None:
        from companion.reports.odds.line_up_forecast import simulation_of
        from companion.tui.screens.forecast import ForecastPage

        self._app.push_screen(ForecastPage(*simulation_of(self._session.table.snapshot(), line_up)))

    def _open_recap(self) -> None:
        from companion.reports.exports import recap
        from companion.tui.screens.page import PageScreen

        blocks = recap.blocks(self._session)
        self._app.copy_to_clipboard(recap.as_text(blocks))
        title = "Recap · copied, if this terminal allows it; save recap writes a file"
        self._app.push_screen(PageScreen(title, blocks))

    async def _share(self, how: str, number: int) -> None:
        if how == "off":
            await self.sharing.stop()
            self._report(Notice("The players' page is off.", "figure"))
            return
        try:
            await self.sharing.start(_REACHES.get(how, Reach.LOCAL))
        except (CompanionError, OSError) as error:
            self._report(refusal(error))
            return
        if number == self._shares:
            await self._show_shared(how)

    async def _show_shared(self, how: str) -> None:
        from companion.tui.screens.share import SharePage

        sharing, watch = self.sharing, how in ("watch", "lan")
        if how == "next":
            sharing.next_host()
        told = f"The players' page is at {sharing.url(watch=watch)}"
        moved = sharing.moved
        self._report(Notice(f"! {moved}. {told}", "warn") if moved else Notice(told, "figure"))
        if self._screen.is_active:
            page = SharePage(sharing, self._session, watch=watch)
            await self._app.push_screen(page, self._request)
            if how == "copy":
                page.action_copy()
            elif how == "open":
                page.action_open()
