"""Reads Ctrl shortcuts by their place on the keyboard when the layout is not Latin.

Terminals that report keys in full send the layout's own letter: Ctrl+Я for Ctrl+Z.
"""

import unicodedata

from textual import events

_SHORTCUTS = "zypqcu"
# What each layout has on those keys; a space where that is not a letter of its own.
_LAYOUTS = {
    "Russian, Ukrainian and their kin": "янзйсг",
    "Greek": "ζυπ ψθ",
    "Hebrew": "זטפ בו",
    "Arabic": "ئغحضؤع",
    "Persian": "ظغحضزع",
    "Armenian": "զըպքցւ",
    "Georgian": "ზყპქცუ",
    "Korean": "ㅋㅛㅔㅂㅊㅕ",
    "Thai": "ผ\u0e31ยๆแ\u0e35",
}


def _key_name(letter: str) -> str:
    """As Textual names it."""
    return (
        letter
        if letter.isalnum()
        else unicodedata.name(letter).lower().replace("-", "_").replace(" ", "_")
    )


_LATIN = {
    f"ctrl+{_key_name(letter)}": f"ctrl+{latin}"
    for letters in _LAYOUTS.values()
    for letter, latin in zip(letters, _SHORTCUTS, strict=True)
    if letter != " "
}


def in_latin(event: events.Key) -> events.Key:
    latin = _LATIN.get(event.key.lower())
    return events.Key(latin, None) if latin else event
