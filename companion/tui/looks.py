"""The three looks: a Textual theme for stock widgets, and styles for the roles of spans."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rich.style import Style
from textual.theme import BUILTIN_THEMES, Theme


class Look(NamedTuple):
    theme: Theme
    roles: dict[str, str]


def _painted(name: str, colours: str) -> Look:
    back, panel, ink, muted, faint, accent, good, warn, bad, note, figure = colours.split()
    theme = Theme(
        name,
        primary=accent,
        accent=accent,
        warning=warn,
        error=bad,
        success=good,
        foreground=ink,
        background=back,
        surface=panel,
        panel=panel,
        dark=name == "dark",
    )
    roles = {"muted": muted, "faint": faint, "accent": accent, "good": good, "warn": warn}
    roles |= {"bad": bad, "chip": warn, "note": f"italic {note}", "figure": figure}
    roles |= {"bar": f"{ink} on {panel}", "button": f"bold {accent} on {panel}"}
    roles |= {"die": "#1b1d24 on #f2efe6" if theme.dark else "#ffffff on #b3362d"}
    bands = {"band": accent, "cursor": accent, "win": warn, "past": note, "alarm": bad}
    return Look(theme, roles | {role: f"bold {back} on {fill}" for role, fill in bands.items()})


LOOKS = {
    "dark": _painted(
        "dark",
        "#14171d #262c38 #e3e6ec #9aa3b2 #525b6b #6cc5d9 #72c98a #e8bd5f #f0786f #c3a6ee #8fb3f0",
    ),
    "light": _painted(
        "light",
        "#fbfaf6 #e8e5db #20242c #5c6472 #aeb2b8 #0b6a80 #22793c #8f5f00 #b3362d #6b44a8 #2b57a8",
    ),
    "terminal": Look(
        replace(BUILTIN_THEMES["ansi-dark"], name="terminal"),
        {"muted": "dim", "faint": "dim", "accent": "cyan", "good": "green", "warn": "yellow"}
        | {"bad": "red", "chip": "yellow", "note": "italic magenta", "figure": "cyan"}
        | {"bar": "underline", "button": "bold underline cyan", "die": "reverse"}
        | {"band": "bold reverse cyan", "cursor": "bold reverse", "win": "bold reverse yellow"}
        | {"past": "bold reverse magenta", "alarm": "bold reverse red"},
    ),
}


@cache
def style_of(look: str, role: str, base: Style) -> Style:
    roles = LOOKS[look].roles | {"strong": "bold", "qr": "#ffffff on #000000"}
    return Style.combine([base, *(Style.parse(roles[name]) for name in role.split())])
