"""The story of the night, as the blocks of the Markdown log."""

from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo

from companion.entries import Correction
from companion.insight import dice_report
from companion.insight.tally import Tally
from companion.projection.state import figures
from companion.rules.duel.build import kit_of
from companion.rules.games import GAMES
from companion.rules.well.game import Well
from companion.story import night
from companion.story.document import Block, Bullets, Grid, Heading, Paragraph, Quote, aside
from companion.story.line import Kind, Line, stressed
from companion.story.log import line_up
from companion.story.night import Chapter
from companion.story.summary import standings_page
from companion.story.wording import Names, build_name, house_rules, spells_text, terms
from companion.table.ledger import Ledger
from companion.table.report import correction_text
from companion.text import count, listed, signed


def chronicle(title: str, ledger: Ledger, zone: tzinfo | None = None) -> list[Block]:
    """Times are given in `zone`, or else in this machine's."""
    frames, history = ledger.frames, ledger.history
    blocks: list[Block] = [Heading(title, 1)]
    if not history:
        return [*blocks, Paragraph("Nothing has been played yet."), *_corrections(ledger)]
    roster, matches = frames[-1].roster, night.chapters(frames)

    def lines(first: int, stop: int) -> Iterator[Line]:
        for number in range(first, stop):
            yield from ledger.lines(number)

    players = ", ".join(roster.names.values())
    blocks.append(
        Paragraph(" · ".join(filter(None, (_when(history[0].at, history[-1].at, zone), players))))
    )
    blocks += _story(lines(1, matches[0].first if matches else len(frames)))
    blocks += standings_page(matches, roster.name)
    if found := night.highlights(matches, roster.name):
        blocks += [Heading("Highlights"), Bullets(found)]
    for chapter in matches:
        blocks += _opening(chapter, roster.name, latest=chapter is matches[-1])
        told = list(lines(chapter.first, chapter.first + len(chapter.frames)))
        blocks += _story(told[next(i for i, line in enumerate(told) if line.kind is Kind.MATCH) :])
        blocks += _closing(chapter, roster.name)
    tally = Tally().add_session(history, frames)
    return [*blocks, *(dice_report.page(tally) if tally.dice else []), *_corrections(ledger)]


def _when(first: str, last: str, zone: tzinfo | None) -> str:
    start, end = (datetime.fromisoformat(at).astimezone(zone) for at in (first, last))
    day = "" if start.date() == end.date() else f"{end.day} {end:%B %Y}, "
    return f"{start.day} {start:%B %Y, %H:%M} to {day}{end:%H:%M}"


def _outcome(chapter: Chapter, name: Names, *, latest: bool) -> str:
    game = chapter.game
    if not game.over:
        return "Still in play" if latest else "Abandoned"
    if not game.winners:
        return "Stopped with no winner" if chapter.stopped else "A draw"
    who = listed(map(name, game.winners))
    verb = "share it" if len(game.winners) > 1 else "win" if "+" in game.winners[0] else "wins"
    if isinstance(game, Well):
        net = game.net[game.winners[0]]
        return f"{who} {verb}" + f", {count(net, 'chip')} up" * (net > 0)
    return f"{who} {verb} in {count(game.turn, 'turn')}" if game.turn else f"{who} {verb}"


def _opening(chapter: Chapter, name: Names, *, latest: bool) -> list[Block]:
    setup, frame = chapter.setup, chapter.frames[0]
    title = f"Match {chapter.number}: {GAMES[setup.game].title}"
    rules = house_rules(setup)
    blocks: list[Block] = [
        Heading(f"{title}. {_outcome(chapter, name, latest=latest)}"),
        Paragraph(
            f"{line_up(frame, name)}: {terms(setup)}. "
            + (f"House rules: {'; '.join(rules)}." if rules else "No house rules.")
        ),
    ]
    if setup.builds:
        rows: list[tuple[str, ...]] = []
        for player, build in zip(chapter.players, setup.builds, strict=True):
            stats = (str(kit_of(build).atk), str(kit_of(build).defence))
            points = f"{build.atk} + {build.defence}"
            rows.append((name(player), build_name(build), points, *stats, spells_text(build)))
        blocks.append(Grid(("Player", "Character", "Points", ">Atk", ">Def", "Spells"), rows))
    by_game = night.nets(chapter, name)
    several = any(len(values) > 2 for values in by_game.series.values())
    chart = by_game if several else night.course(chapter, name)
    return blocks + [chart] * any(len(values) > 2 for values in chart.series.values())


def _closing(chapter: Chapter, name: Names) -> list[Block]:
    game = chapter.game
    if not isinstance(game, Well):
        shown = ", ".join(f"{name(side)} {hp}" for side, hp in figures(game).items())
        return [Paragraph(f"HP {'at the end' if game.over else 'when play paused'}: {shown}.")]
    rows: list[tuple[str, ...]] = [
        (name(player), str(game.chips.get(player, "–")), signed(net))
        for player, net in game.net.items()
    ]
    unfinished = f"The pot holds {count(game.pot, 'chip')}, which the standings leave out."
    return [Grid(("Player", ">Chips", ">Net"), rows), *[Paragraph(unfinished)] * bool(game.pot)]


def _story(lines: Iterable[Line]) -> list[Block]:
    told = list(lines)
    # A half step is told only if play stopped there.
    last = max(
        (i for i, line in enumerate(told) if line.kind in (Kind.PLAY, Kind.MOMENT)), default=-1
    )
    blocks: list[Block] = []
    for place, (text, kind, figure) in enumerate(told):
        if kind in (Kind.MATCH, Kind.SETUP) or (kind is Kind.PENDING and place < last):
            continue
        if kind is Kind.HEADING:
            blocks.append(Heading(text, 3))
        elif kind is Kind.NOTE:
            blocks.append(Quote(text))
        else:
            item = (
                f"{stressed('GM ruling:')} " * (kind is Kind.RULING) + text.removesuffix(".") + "."
            )
            if not blocks or not isinstance(blocks[-1], Bullets):
                blocks.append(Bullets([]))
            assert isinstance(blocks[-1], Bullets)
            blocks[-1].items.append(f"{item} {aside(figure)}" if figure else item)
    return blocks[:-1] if blocks and isinstance(blocks[-1], Heading) else blocks


def _corrections(ledger: Ledger) -> list[Block]:
    items = []
    for step in ledger.timeline.done:
        if isinstance(step.event, Correction):
            gone = ", ".join(f"“{entry.text}”" for entry in step.event.set_aside)
            items.append(correction_text(step.event) + (f". Set aside: {gone}." if gone else "."))
    about = Paragraph(
        "The story above is the corrected one. Entries are numbered as they then were."
    )
    return [Heading("Corrections"), about, Bullets(items)] if items else []
