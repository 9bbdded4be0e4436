"""The lines of the log for one entry."""

from itertools import zip_longest

from companion.entries import Adjust, Character, Clear, Entry, New, Note, Rename, Respec
from companion.projection.play import Abandoned, Frame
from companion.projection.roster import Roster
from companion.rules.duel.happenings import Attempting, Guarded, Landed, Swung, Used
from companion.rules.games import GAMES
from companion.rules.match import MatchEnded
from companion.rules.well.happenings import GameBegan, Paid, Poisoned, Thrown
from companion.story import duel, well
from companion.story.line import Kind, Line, stressed
from companion.story.wording import POINTLESS, Names, build_text, house_rules, terms
from companion.text import listed

# A half step needs no line when the next happening tells it again.
_TOLD_AGAIN_BY: dict[type, tuple[type, ...]] = {
    Attempting: (Attempting, Used),
    Swung: (Landed,),
    Guarded: (Landed,),
    Thrown: (Paid,),
    Poisoned: (Paid,),
}


def lines_of(entry: Entry, frame: Frame, roster: Roster) -> list[Line]:
    """What `entry` did, given its frame, with the players called as in `roster`."""
    name, game = roster.name, frame.setup.game if frame.setup else ""
    tell = duel.tell if game and GAMES[game].characters else well.tell
    lines = _own_lines(entry, frame, name)
    for happening, following in zip_longest(frame.happenings, frame.happenings[1:]):
        if isinstance(happening, Abandoned):
            lines.insert(0, Line("The match is abandoned", Kind.ASIDE))
        elif isinstance(happening, MatchEnded):
            lines.append(
                Line(ending(happening.winners, name, stopped=happening.stopped), Kind.MOMENT)
            )
        elif not (
            isinstance(following, _TOLD_AGAIN_BY.get(type(happening), ()))
            or (isinstance(happening, Poisoned) and not happening.direction)
        ):
            lines += tell(happening, name)
        two = isinstance(happening, GameBegan) and happening.reseated and len(happening.seats) == 2
        if two and game == "poisoned":
            lines.append(Line(POINTLESS, Kind.WARNING))
    if isinstance(entry, Adjust | Clear) and entry.reason:
        lines[0] = lines[0]._replace(text=f"{lines[0].text} ({entry.reason})")
    return lines


def ending(winners: tuple[str, ...], name: Names, *, stopped: bool = False) -> str:
    if not winners:
        return "The match is stopped, with no winner" if stopped else "The match is a draw"
    verb = "share" if len(winners) > 1 else "win" if "+" in winners[0] else "wins"
    result = f"{listed(map(name, winners))} {stressed(verb)} the match"
    return f"Play stops, and {result}" if stopped else result


def line_up(frame: Frame, name: Names) -> str:
    return listed(name("+".join(side)) for side in frame.sides)


def _own_lines(entry: Entry, frame: Frame, name: Names) -> list[Line]:
    match entry:
        case Note(text=text):
            return [Line(text, Kind.NOTE)]
        case Character(build=build):
            return [
                Line(f"{name(frame.roster.id_of(entry.name))}: {build_text(build)}", Kind.SETUP)
            ]
        case Respec(who=who, build=build):
            return [Line(f"From the next turn {name(who)} plays {build_text(build)}", Kind.RULING)]
        case Rename():
            return [Line(f"{entry.was} is renamed {entry.name}", Kind.RULING)]
        case New():
            lines = [
                Line(f"Match {frame.number}: {GAMES[entry.game].title}", Kind.MATCH),
                Line(f"{line_up(frame, name)} · {terms(entry)}", Kind.SETUP),
            ]
            if rules := house_rules(entry):
                lines.append(Line(f"House rules: {'; '.join(rules)}", Kind.SETUP))
            return lines
    return []
