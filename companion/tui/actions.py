"""What a click or a key can ask for."""

from msgspec import Struct
from textual.message import Message

from companion.engine.commands import Command, Help, Redo, Undo
from companion.language.screen_words import WORDS, ScreenCommand, usages
from companion.reports.exports.files import FORMATS

Request = Command | Help | ScreenCommand
USAGES = usages(FORMATS)

# What each shortcut of the play screen submits.
SHORTCUTS: dict[str, Request] = {
    "ctrl+z": Undo(),
    "ctrl+y": Redo(),
    "f1": Help(""),
    **{
        word.key: ScreenCommand(name) for name, word in WORDS.items() if word.key and name != "quit"
    },
}


class Action(Struct, frozen=True):
    """A Textual action with its arguments. It is the screen's, unless `namespace` is "app"."""

    name: str
    arguments: tuple[object, ...] = ()
    namespace: str = ""


PALETTE = Action("command_palette", namespace="app")


def saying(word: str, argument: str = "") -> Action:
    """The play screen's action that carries out a screen word."""
    return submitting(ScreenCommand(word, argument))


def submitting(request: Request) -> Action:
    """The play screen's action that submits `request`."""
    return Action("submit", (request,))


class ActionChosen(Message):
    """A span was clicked, or an item of the palette picked."""

    def __init__(self, action: Action) -> None:
        super().__init__()
        self.action = action
