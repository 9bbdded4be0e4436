"""What a click or a key can ask for."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct
from textual.message import Message

from companion.engine.commands import Command, Redo, Undo
from companion.language.history_commands import Help


class ScreenCommand(Struct, frozen=True):
    """One of `WORDS`, which the screen carries out and the session never sees."""

    word: str
    argument: str | int = ""


Request = Command | Help | ScreenCommand

# What each shortcut of the play screen submits.
SHORTCUTS: dict[str, Request] = {
    "ctrl+z": Undo(),
    "ctrl+y": Redo(),
    "f1": Help(""),
    "f2": ScreenCommand("history"),
    "f3": ScreenCommand("dice"),
    "f4": ScreenCommand("export"),
    "f5": ScreenCommand("setup"),
    "f6": ScreenCommand("share"),
}


class Action(NamedTuple):
    """A Textual action with its arguments. It is the screen's, unless `namespace` is "app"."""

    name: str
    arguments: tuple[object, ...] = ()
    namespace: str = ""


PALETTE = Action("command_palette", namespace="app")


def submitting(request: Request) -> Action:
    """The play screen's action that submits `request`."""
    return Action("submit", (request,))


@dataclass
class ActionChosen(Message):
    """A span was clicked, or an item of the palette picked."""

    action: Action
