"""The log of the night, as blocks for the Markdown and HTML exports."""

from collections.abc import Iterator
from datetime import tzinfo

from companion.engine.direction import isolate_remark
from companion.engine.document import Block, Heading, Paragraph
from companion.engine.log import Names
from companion.engine.new_match import line_up_text
from companion.engine.results import Results
from companion.engine.story import Story
from companion.reports import corrections, dice_report
from companion.reports.standings import Standings
from companion.reports.tally import Tally
from companion.session.queries import SessionQueries

DAMAGED = "The session is damaged, and this log stops there."


def log_page(title: str, session: SessionQueries, zone: tzinfo | None = None) -> Iterator[Block]:
    """Times are given in `zone`, or else in this machine's."""
    yield Heading(isolate_remark(title), 1)
    if not session.entries:
        yield from (Paragraph("Nothing has been played yet."), *corrections.blocks(session))
        return
    name, standings, matches = session.name_of, Standings(session.name_of), []
    for numbers, results in session.matches():
        standings.add(results, latest=numbers[-1] == session.entries)
        opening = _opening(results, name, standings.matches[-1].outcome)
        matches.append((numbers, results.info.spec, opening, results.closing(name)))
    when = when_played(session, zone)
    yield Paragraph(" · ".join(filter(None, (when, ", ".join(session.players().values())))))
    first_match = matches[0][0].start if matches else session.entries + 1
    yield from Story(name).blocks(session.snapshots(1, first_match - 1))
    yield from standings.page()
    for numbers, spec, opening, closing in matches:
        yield from opening
        yield from spec.story(name).blocks(session.snapshots(numbers[0], numbers[-1]))
        yield from closing
    tally = Tally().add_session(session)
    yield from dice_report.brief(tally) if tally.dice else []
    yield from corrections.blocks(session)


def when_played(session: SessionQueries, zone: tzinfo | None = None) -> str:
    """The date and the hours of a session that has entries."""
    start, end = (session.time_of(number).astimezone(zone) for number in (1, session.entries))
    day = "" if start.date() == end.date() else f"{end.day} {end:%B %Y}, "
    clock = "%H:%M" if start.utcoffset() == end.utcoffset() else "%H:%M %Z"
    return f"{start.day} {start:%B %Y}, {start:{clock}} to {day}{end:{clock}}"


def _opening(results: Results, name: Names, outcome: str) -> list[Block]:
    info = results.info
    rules = info.spec.house_rules(info.setup)
    about = ": ".join(filter(None, (line_up_text(info, name), info.spec.terms(info.setup))))
    return [
        Heading(f"Match {info.number}: {info.spec.title}. {outcome}", folds=True),
        Paragraph(
            f"{about}. " + (f"House rules: {'; '.join(rules)}." if rules else "No house rules.")
        ),
        *results.opening(name),
    ]
