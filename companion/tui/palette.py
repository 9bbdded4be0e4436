"""The command palette."""

from collections.abc import Iterator
from functools import partial

from textual import events
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.widgets import OptionList

from companion.engine.commands import Help, Redo, Undo
from companion.engine.entries.order import End
from companion.tui.actions import USAGES, Action, ActionChosen, saying, submitting
from companion.tui.screens.base import ClosesOnce
from companion.tui.screens.play import PlayScreen

_ANYWHERE = ("theme", "quit")
# The language's words that are whole by themselves. The rest begin a line for the user to finish.
_WHOLE = {
    "rematch": Action("rematch"),
    "end": submitting(End()),
    "undo": submitting(Undo()),
    "redo": submitting(Redo()),
    "help": submitting(Help("")),
}
_WITH_ARGUMENTS = {
    "save html": "Export the log as a page, to send or print",
    "save xlsx": "Export the results for a spreadsheet",
    "save sheets": "Export a card for each character, to print",
    "save setup": "Export the homebrew, characters and routines, for next time",
    "share lan": "Open the players' page to phones on this network",
    "share play": "Let players enter their own dice from their phones",
}
_CORRECTIONS = (
    ("fix NAME DIE FACE [turn N]", "Mend a wrong die: fix Bob d8 7", "fix"),
    ("fix NAME ABILITY FACE [turn N]", "Mend an ability's roll: fix Ann volley 18", "fix"),
    ("fix NAME BUILD", "Mend a character from the start of the match: fix Dan atk=1", "fix"),
    ("drop match N", "Remove a whole match", "drop match"),
)
_SCORE_IN_HELP = 0.1


class Palette(Provider):
    """During play it offers every word; elsewhere, those that need no session."""

    def _items(self) -> Iterator[tuple[str, str, Action]]:
        if not isinstance(self.screen, PlayScreen):
            for word in _ANYWHERE:
                yield USAGES[word].form, USAGES[word].help, Action(word, namespace="app")
            return
        for word, usage in USAGES.items():
            if word != "save":
                yield usage.form, usage.help, saying(word)
        for line, about in _WITH_ARGUMENTS.items():
            yield line, about, saying(*line.split())
        for word, usage in self.screen.session.hints.usages().items():
            yield usage.form, usage.help, _WHOLE.get(word, Action("begin_line", (word,)))
        for form, about, start in _CORRECTIONS:
            yield form, about, Action("begin_line", (start,))
        yield "undo turn", "Take back the whole turn", submitting(Undo(steps=None))

    def _send(self, action: Action) -> None:
        self.screen.post_message(ActionChosen(action))

    async def discover(self) -> Hits:
        for form, about, action in self._items():
            yield DiscoveryHit(Content(form), partial(self._send, action), form, about)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for form, about, action in self._items():
            by_help = _SCORE_IN_HELP if query.lower() in about.lower() else 0
            if score := matcher.match(form.split(" [")[0]) or by_help:
                yield Hit(score, Content(form), partial(self._send, action), form, about)


class PaletteScreen(CommandPalette, ClosesOnce[None]):
    def on_click(self, event: events.Click) -> None:
        if not self.is_active:  # It has closed, and has no widgets left to look for.
            event.prevent_default()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.is_active:  # The first click has run the action already.
            event.prevent_default()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Textual 8.2 crashes on paging a list that has no rows yet.
        return parameters not in (("page_up",), ("page_down",))
