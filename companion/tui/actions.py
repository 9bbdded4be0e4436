"""The words that the screen adds to the table language, and their places in the palette."""

from collections.abc import Iterator
from functools import partial

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from companion.language.commands import COMMANDS, Usage
from companion.tui.canvas import Canvas

WORDS = {
    usage.form.split()[0]: usage
    for usage in (
        Usage("setup", "Set up a match with a form (F5)", "setup"),
        Usage("build", "Build a character with a form", "build"),
        Usage("history [N|TEXT]", "Browse, search and mend the log (F2)", "history dispel"),
        Usage("dice", "Show the dice report (F3)", "dice"),
        Usage("export [PATH]", "Write the Markdown log (F4)", "export"),
        Usage("share [lan|off]", "Start the players' page and show its address (F6)", "share lan"),
        Usage("sheets", "Show every player's whole sheet", "sheets"),
        Usage("standings", "Show the night's standings, and who owes whom", "standings"),
        Usage("chart", "Chart HP or chips over this match", "chart"),
        Usage("odds [on|off]", "Show or hide odds and forecasts", "odds off"),
        Usage("theme [dark|light|terminal]", "Change the colours", "theme light"),
        Usage("home", "Go back to the list of sessions", "home"),
        Usage("quit", "Leave; everything is already saved (Ctrl+Q)", "quit"),
    )
}
KEYS = {
    "ctrl+z": "undo",
    "ctrl+y": "redo",
    "f1": "help",
    "f2": "history",
    "f3": "dice",
    "f4": "export",
    "f5": "setup",
    "f6": "share",
}
# The action that starts a line for the user to finish.
BEGIN = "begin "
_ANYWHERE = ("theme", "quit")


class Palette(Provider):
    """At the table it offers every word; elsewhere, those that need no session."""

    def _items(self) -> Iterator[tuple[str, str, str]]:
        at_table = self.screen.has_class("table")
        for word, usage in (WORDS | COMMANDS).items():
            if at_table or word in _ANYWHERE:
                needs_more = usage.form.removeprefix(word).lstrip()[:1] not in ("", "[")
                yield usage.form, usage.help, f"{BEGIN}{word} " if needs_more else word
        if at_table:
            yield "undo turn", "Take back the whole turn", "undo turn"
            yield "share lan", "Open the players' page to phones on this network", "share lan"

    def _send(self, action: str) -> None:
        self.screen.post_message(Canvas.Clicked(action))

    async def discover(self) -> Hits:
        for form, about, action in self._items():
            yield DiscoveryHit(Content(form), partial(self._send, action), form, about)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for form, about, action in self._items():
            by_help = 0.1 * (query.lower() in about.lower())
            if score := matcher.match(form.split(" [")[0]) or by_help:
                yield Hit(score, Content(form), partial(self._send, action), form, about)


class PaletteScreen(CommandPalette):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Textual 8.2 crashes on paging a list that has no rows yet.
        return parameters not in (("page_up",), ("page_down",))
