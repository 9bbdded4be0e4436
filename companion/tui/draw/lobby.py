"""Who waits at their phone, and who has been let in for the next match."""

from companion.engine.parsing.quoting import quoted
from companion.reports.arrivals import Arrivals
from companion.reports.layout import fitted
from companion.tui.actions import Action, saying
from companion.tui.draw.rows import Row, Span, keys, size, spread


def rows(arrivals: Arrivals, width: int, *, playing: bool) -> list[Row]:
    """A row for each, if there are any. While a match is `playing`, a guest may join it."""
    found = []
    if waiting := arrivals.waiting:
        choices = keys(
            ("F9", "Admit", saying("admit")),
            ("F12", f"Turn away {fitted(waiting[-1], 12)}", saying("turn-away", waiting[-1])),
        )
        names = [Span(" Waiting: ", "warn"), Span(", ".join(waiting), "warn strong")]
        found.append(spread(names, choices, width))
    if guests := arrivals.guests:
        choices = [] if playing else keys(("F5", "Set up the match", saying("setup")))
        if playing and (joiner := next((one.name for one in guests if one.can_join), "")):
            line = f"join {quoted(joiner)}"
            choices = keys((fitted(line, 18), "", Action("begin_line", (line,))))
        names = [Span(" In: ", "muted"), Span(", ".join(guest.text for guest in guests), "good")]
        if size(names) + size(choices) > width:
            ready = sum(bool(guest.character) for guest in guests)
            names[0] = Span(f" In, {ready} of {len(guests)} with a character: ", "muted")
            names[1] = Span(", ".join(g.name + " ✓" * bool(g.character) for g in guests), "good")
        found.append(spread(names, choices, width))
    return found
