"""Carries out the words that the screen adds to the table language."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Protocol, cast

from textual.screen import Screen

from companion.engine.parsing.word_lookup import choose, find
from companion.engine.replay.spec import NO_DICE
from companion.errors import CompanionError, Refusal
from companion.language.fix_lines import FixLine
from companion.language.screen_words import ScreenCommand
from companion.lazy import LazyModule
from companion.reports import arrivals
from companion.reports.odds.forecast import line_up_of
from companion.session.devices.lobby import Lobby
from companion.session.group.known_characters import KnownCharacters
from companion.session.group.people import People
from companion.session.open_session import OpenSession
from companion.tui.actions import USAGES, Action, ActionChosen, Request
from companion.tui.background import balancing, forecasting
from companion.tui.clipboard import copy_text
from companion.tui.input.readback import Notice, refusal
from companion.tui.screens.page import PageScreen, help_page
from companion.tui.screens.working import WorkingPage
from companion.tui.settings import Settings
from companion.tui.sharing import Reach, Sharing
from companion.tui.themes import THEMES

if TYPE_CHECKING:
    from companion.reports import pages
    from companion.reports.exports import recap
    from companion.reports.odds import balance as balances
    from companion.reports.record import gathering
    from companion.tui.builder import homebrew as homebrew_form
    from companion.tui.builder import screen as builder
    from companion.tui.screens import history as history_screen
    from companion.tui.screens import result as result_form
    from companion.tui.screens import setup as setup_form
    from companion.tui.screens import share as share_page
    from companion.tui.screens import tab as tab_page
else:
    recap = LazyModule("companion.reports.exports.recap")
    balances = LazyModule("companion.reports.odds.balance")
    gathering = LazyModule("companion.reports.record.gathering")
    pages = LazyModule("companion.reports.pages")
    homebrew_form = LazyModule("companion.tui.builder.homebrew")
    builder = LazyModule("companion.tui.builder.screen")
    history_screen = LazyModule("companion.tui.screens.history")
    result_form = LazyModule("companion.tui.screens.result")
    setup_form = LazyModule("companion.tui.screens.setup")
    share_page = LazyModule("companion.tui.screens.share")
    tab_page = LazyModule("companion.tui.screens.tab")

_REACHES = {"lan": Reach.LAN, "play": Reach.PLAY}
_WAYS_TO_SHARE = ["lan", "play", "off", "watch", "next", "copy", "open"]
_QUICK_ON = "on: a digit enters its die at once, and a letter begins an ordinary line"
_COPIED = "Recap · copied: paste it into a chat"
_NOT_COPIED = "Recap · to paste into a chat. If it will not paste, type “save recap”"


class _WholeApp(Protocol):
    """What only the app can do. It owns the screens, so none of them imports it."""

    def action_home(self) -> None: ...
    def action_theme(self, name: str = "") -> None: ...


class ScreenCommands:
    """`say` and `submit` are the play screen's, and get what a page or a form closes with."""

    def __init__(
        self,
        screen: Screen[None],
        session: OpenSession,
        settings: Settings,
        say: Callable[[Notice], None],
        submit: Callable[..., None],
    ) -> None:
        self._screen, self._session, self._settings = screen, session, settings
        self._say, self._submit = say, submit
        self.sharing = Sharing(session)
        session.owed = lambda payer, payee: gathering.owed(session, payer, payee)
        # How often `share` has been given. Only the latest is answered.
        self._shares = 0

    def run(self, command: ScreenCommand) -> Notice:
        word, argument = command.word, command.checked().argument
        app, session, settings = self._screen.app, self._session, self._settings
        match word:
            case "odds":
                settings.odds = argument == "on" if argument else not settings.odds
                settings.save()
                state = "on" if settings.odds else "off"
                none = "" if session.table.has_dice() else f" {NO_DICE}."
                return Notice(f"Odds and forecasts are {state}.{none}", "figure")
            case "quick":
                settings.quick = argument == "on" if argument else not settings.quick
                settings.save()
                return Notice(f"Quick keys are {_QUICK_ON if settings.quick else 'off'}.", "figure")
            case "share":
                how = find(argument, {"off": "off"}) or argument  # A bare "o" is off, not open.
                how = how and choose(how, "a way to share", _WAYS_TO_SHARE)
                self._shares += 1
                self._screen.run_worker(self._share(how, self._shares), group="share")
                return Notice("" if how == "off" else "Starting the players' page…", "muted")
            case "theme":
                name = argument and choose(argument, "a theme", list(THEMES))
                cast(_WholeApp, app).action_theme(name)
            case "home":
                cast(_WholeApp, app).action_home()
            case "quit":
                app.exit()
            case "recap":
                blocks = recap.blocks(session)
                copied = copy_text(app, recap.as_text(blocks))
                app.push_screen(PageScreen(_COPIED if copied else _NOT_COPIED, blocks))
            case "forecast":
                simulation, name_of = line_up_of(session, argument)
                job = partial(forecasting, simulation, lambda forecast: forecast.page(name_of)[1:])
                app.push_screen(WorkingPage("Forecast", job))
            case "balance":
                job = partial(
                    balancing, balances.balance_of(session, argument), balances.Balance.page
                )
                app.push_screen(WorkingPage("How strong is it?", job))
            case "homebrew":
                app.push_screen(homebrew_form.HomebrewScreen(session), self._request)
            case "history":
                if not session.entries:
                    raise Refusal("Nothing has been entered yet")
                app.push_screen(
                    history_screen.HistoryScreen(session, argument), self._history_closed
                )
            case "setup":
                guests = arrivals.Arrivals.of(session).guests
                form = setup_form.SetupScreen(People(session), odds=settings.odds, guests=guests)
                app.push_screen(form, lambda start: self._request(start.commands if start else []))
            case "standings":
                app.push_screen(tab_page.TabPage("Standings", session))
            case "record":
                tonight = list(Lobby(session).people().values())
                app.push_screen(result_form.ResultScreen(People(session), tonight), self._request)
            case "build":
                app.push_screen(
                    builder.BuilderScreen(KnownCharacters(People(session))), self._request
                )
            case _:
                answer = pages.ANSWERS[word](session, argument)
                if isinstance(answer, str):
                    return Notice(answer, "good")
                app.push_screen(PageScreen(answer.title, answer.blocks))
        return Notice()

    def help(self, word: str) -> None:
        self._screen.app.push_screen(
            help_page(word, partial(self._session.hints.help, more=USAGES))
        )

    def _report(self, notice: Notice | None) -> None:
        self._screen.call_later(self._say, notice or Notice())

    def _history_closed(self, fix: FixLine | None) -> None:
        if fix:
            self._screen.post_message(ActionChosen(Action("begin_fix", (fix,))))

    def _request(self, requests: Sequence[Request] | None) -> None:
        self._screen.call_later(self._submit, *requests or [])

    async def _share(self, how: str, number: int) -> None:
        if how == "off":
            await self.sharing.turn_off()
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
        sharing, watch = self.sharing, how in ("watch", "lan")
        if how == "next":
            sharing.next_host()
        told = f"The players' page is at {sharing.url(watch=watch)}"
        moved = sharing.moved
        self._report(Notice(f"! {moved}. {told}", "warn") if moved else Notice(told, "figure"))
        if self._screen.is_active:
            shown = share_page.SharePage(sharing, self._session, watch=watch)
            await self._screen.app.push_screen(shown, self._request)
            if how == "copy":
                shown.action_copy()
            elif how == "open":
                shown.action_open()
