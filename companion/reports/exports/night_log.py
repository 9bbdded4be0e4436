"""The log of the night, as blocks for the Markdown and HTML exports."""

from collections.abc import Iterator
from datetime import tzinfo

from companion.engine.display.direction import isolate_remark
from companion.engine.display.document import Block, Heading, Paragraph
from companion.engine.display.log import Names
from companion.engine.display.results import Results
from companion.engine.entries.new_match import line_up_text
from companion.engine.views.match_story import story_of
from companion.games import spec_of
from companion.reports.exports import corrections
from companion.reports.odds import dice_report
from companion.reports.odds.tally import Tally
from companion.reports.record.standings import Standings
from companion.session.open_session import OpenSession

DAMAGED = "The session is damaged, and this log stops there."


def log_page(title: str, session: OpenSession, zone: tzinfo | None = None) -> Iterator[Block]:
    """Times are given in `zone`, or else in this machine's."""
    yield Heading(isolate_remark(title), 1)
    if not session.entries:
        yield from (Paragraph("Nothing has been played yet."), *corrections.blocks(session))
        return
    name, standings, matches = session.table.name_of, Standings(session.table.name_of), []
    for numbers, results in session.matches.each():
        standings.add(results, latest=numbers[-1] == session.entries)
        opening = _opening(results, name, standings.matches[-1].outcome)
        matches.append((numbers, opening, results.closing(name)))
    when = when_played(session, zone)
    yield Paragraph(" · ".join(filter(None, (when, ", ".join(session.table.players().values())))))
    first_match = matches[0][0].start if matches else session.entries + 1
    yield from story_of(
        session.table.snapshots(1, first_match - 1), session.table.snapshot(0), name
    )
    yield from standings.page()
    for numbers, opening, closing in matches:
        yield from opening
        snapshots = session.table.snapshots(numbers[0], numbers[-1])
        yield from story_of(snapshots, session.table.snapshot(numbers[0]), name)
        yield from closing
    tally = Tally().add_session(session)
    yield from dice_report.brief(tally) if tally.dice else []
    yield from corrections.blocks(session)


def when_played(session: OpenSession, zone: tzinfo | None = None) -> str:
    """The date and the hours of a session that has entries."""
    start, end = (session.steps.time_of(number).astimezone(zone) for number in (1, session.entries))
    day = "" if start.date() == end.date() else f"{end.day} {end:%B %Y}, "
    clock = "%H:%M" if start.utcoffset() == end.utcoffset() else "%H:%M %Z"
    return f"{start.day} {start:%B %Y}, {start:{clock}} to {day}{end:{clock}}"


def _opening(results: Results, name: Names, outcome: str) -> list[Block]:
    info, spec = results.info, spec_of(results.info)
    rules = spec.house_rules(info.setup)
    about = ": ".join(filter(None, (line_up_text(info, name), spec.terms(info.setup))))
    return [
        Heading(f"Match {info.number}: {spec.title}. {outcome}", folds=True),
        Paragraph(
            f"{about}. " + (f"House rules: {'; '.join(rules)}." if rules else "No house rules.")
        ),
        *results.opening(name),
    ]
