"""Copies text for pasting elsewhere."""

from typing import Any

import pyperclip
from textual.app import App


def copy_text(app: App[Any], text: str) -> bool:
    """Returns whether the system's clipboard took it.

    The terminal is asked too, since only that works over SSH, but it never says if it obeyed.
    """
    app.copy_to_clipboard(text)
    try:
        pyperclip.copy(text)
        # pyperclip does not look at whether the program that it calls has failed.
        return bool(pyperclip.paste().split() == text.split())
    except (pyperclip.PyperclipException, OSError):
        return False
