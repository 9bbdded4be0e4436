"""The three themes: colours for stock widgets, and styles for the roles of spans."""

from dataclasses import replace
from functools import cache

from msgspec import Struct
from rich.style import Style
from textual.theme import BUILTIN_THEMES, Theme


class ScreenTheme(Struct, frozen=True):
    widgets: Theme
    roles: dict[str, str]


def _painted(name: str, colours: str) -> ScreenTheme:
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
    roles |= {"die": "#1c1d20 on #f0efec" if theme.dark else "#ffffff on #b3362d"}
    bands = {"band": accent, "cursor": accent, "win": warn, "past": note, "alarm": bad}
    return ScreenTheme(
        theme, roles | {role: f"bold {back} on {fill}" for role, fill in bands.items()}
    )


# The backgrounds are almost grey: a 256-colour terminal turns a bluer one into navy.
THEMES = {
    "dark": _painted(
        "dark",
        "#16171a #2a2c31 #e4e5e8 #9ca1aa #565b64 #6cc5d9 #72c98a #e8bd5f #f0786f #c3a6ee #8fb3f0",
    ),
    "light": _painted(
        "light",
        "#fbfaf6 #e6e5e0 #222428 #5c6472 #aeb2b8 #0b6a80 #22793c #8f5f00 #b3362d #6b44a8 #2b57a8",
    ),
    "terminal": ScreenTheme(
        replace(BUILTIN_THEMES["ansi-dark"], name="terminal"),
        {"muted": "dim", "faint": "dim", "accent": "cyan", "good": "green", "warn": "yellow"}
        | {"bad": "red", "chip": "yellow", "note": "italic magenta", "figure": "cyan"}
        | {"bar": "underline", "button": "bold underline cyan", "die": "reverse"}
        | {"band": "bold reverse cyan", "cursor": "bold reverse", "win": "bold reverse yellow"}
        | {"past": "bold reverse magenta", "alarm": "bold reverse red"},
    ),
}


@cache
def style_of(theme: str, role: str, base: Style) -> Style:
    code = {"qr-dark": "#ffffff on #000000", "qr-light": "#000000 on #ffffff"}
    roles = THEMES[theme].roles | {"strong": "bold", "key": "bold underline"} | code
    return Style.combine([base, *(Style.parse(roles[name]) for name in role.split())])
