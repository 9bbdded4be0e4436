"""The log of the night, as blocks for the Markdown and HTML exports."""

from collections.abc import Iterator
from datetime import tzinfo

from companion.engine.display.direction import isolate_remark
from companion.engine.display.document import (
    Block,
    Bullets,
    EndOfFold,
    Fold,
    Heading,
    Paragraph,
)
from companion.engine.display.log import LineKind, Names
from companion.engine.display.results import Results
from companion.engine.entries.new_match import line_up_text
from companion.engine.entries.paper import Paid, Result
from companion.engine.parsing.dates import day_text, night_of
from companion.engine.replay.entry import Scope
from companion.engine.views.match_story import block_of, story_of
from companion.games import spec_of
from companion.reports.exports import corrections
from companion.reports.odds import dice_report
from companion.reports.odds.tally import Tally
from companion.reports.record.standings import Standings
from companion.session.open_session import OpenSession
from companion.text import listed

DAMAGED = "The session is damaged, and this log stops there."


def log_page(title: str, session: OpenSession, zone: tzinfo | None = None) -> Iterator[Block]:
    """Times are given in `zone`, or else in this machine's."""
    yield Heading(isolate_remark(title), 1)
    if not session.entries:
        yield from (Paragraph("Nothing has been played yet."), *corrections.blocks(session))
        return
    name, standings, matches = session.table.shown_name, Standings(session.table.shown_name), []
    for numbers, results in session.matches.each():
        standings.add(results, latest=numbers[-1] == session.entries)
        if isinstance(results, Results):
            opening = _opening(results, name, standings.matches[-1].outcome)
            matches.append((numbers, opening + _told_again(session, numbers), results.fold_title))
    standings.add_payments(session)
    people = [row.name for row in standings.rows()]
    people = [one for one in map(name, session.table.players()) if one in people]
    yield Paragraph(" · ".join(filter(None, (when_played(session, zone), ", ".join(people)))))
    starts = [numbers.start for numbers, _, _ in matches] + [session.entries + 1]
    yield from _between_matches(session, range(1, starts[0]))
    yield from standings.page()
    for (numbers, opening, fold_title), following in zip(matches, starts[1:], strict=True):
        yield from (*opening, Fold(fold_title))
        snapshots = session.table.snapshots(numbers[0], numbers[-1])
        yield from story_of(snapshots, session.table.snapshot(numbers[0]), name)
        yield EndOfFold()
        yield from _between_matches(session, range(numbers.stop, following))
    tally = Tally().add_session(session)
    yield from dice_report.brief(tally) if tally.dice else []
    yield from corrections.blocks(session)


def _between_matches(session: OpenSession, numbers: range) -> Iterator[Block]:
    """Notes and the like. A match in which nothing was rolled is left out around them."""
    snapshots = session.table.snapshots(numbers.start, numbers.stop - 1)
    lasting = (one for one in snapshots if one.entry and one.entry.scope is Scope.SESSION)
    lasting = (one for one in lasting if not isinstance(one.entry, Result | Paid))
    return story_of(lasting, session.table.snapshot(0), session.table.shown_name)


def _told_again(session: OpenSession, numbers: range) -> list[Block]:
    """A match's notes, and the rulings on its score, matter too much to be only among its sums."""
    entries = session.history.projection.entries
    told = (n for n in numbers if entries[n - 1].type in ("note", "adjust"))
    lines = (line for number in told for line in session.table.log(number))
    return [block_of(line) for line in lines if line.kind in (LineKind.NOTE, LineKind.RULING)]


def when_played(session: OpenSession, zone: tzinfo | None = None) -> str:
    """The date and the hours of a session that has entries. They end with its last roll."""
    if session.table.given_day:
        return day_text(session.table.given_day)
    began = session.steps.time_of(1)
    ended = session.steps.time_of(session.matches.last_played() or 1)
    start, end = began.astimezone(zone), ended.astimezone(zone)
    first, last = night_of(start, zone), night_of(end, zone)
    day = "" if first == last else f"{day_text(last)}, "
    clock = "%H:%M" if start.utcoffset() == end.utcoffset() else "%H:%M %Z"
    night = "" if first == start.date() else "The night of "
    return f"{night}{day_text(first)}, {start:{clock}} to {day}{end:{clock}}"


def _opening(results: Results, name: Names, outcome: str) -> list[Block]:
    info, spec = results.info, spec_of(results.info)
    rules = results.house_rules
    about = ": ".join(filter(None, (_line_up(results, name), spec.terms(info.setup))))
    moments = results.turning_points(name)
    return [
        Heading(f"Match {info.number}: {results.title}. {outcome}"),
        Paragraph(
            f"{about}. " + (f"House rules: {'; '.join(rules)}." if rules else "No house rules.")
        ),
        *([Bullets(moments)] if moments else []),
        *results.closing(name),
        *results.opening(name),
    ]


def _line_up(results: Results, name: Names) -> str:
    starters = {player for side in results.info.sides for player in side}
    joiners = listed(name(player) for player in results.players() if player not in starters)
    return line_up_text(results.info, name) + (f", joined by {joiners}" if joiners else "")
