"""The commands that look at the dice and the odds."""

import sys

import click

from companion.cli.common import (
    json_option,
    opened,
    optional_session,
    print_json,
    print_page,
    session_argument,
    settle,
)
from companion.errors import CompanionError
from companion.table import sessions


@click.command()
@optional_session
@click.option("--all", "every", is_flag=True, help="All sessions together, as with no SESSION.")
@json_option
def stats(session: str | None, every: bool, as_json: bool) -> None:
    """Report on the dice of SESSION, or of all sessions."""
    from companion.insight import dice_report
    from companion.insight.tally import Tally

    if every and session is not None:
        raise click.UsageError("Give a SESSION or --all, not both.")
    tally, faults, read = Tally(), [], set()
    for name in map(str, sessions.recent()) if session is None else [session]:
        try:
            with opened(name) as table:
                # A copy or an import has the same rolls, which must not count twice.
                if table.ledger.session_id not in read:
                    read.add(table.ledger.session_id)
                    tally.add_session(table.ledger.history, table.ledger.frames)
        except CompanionError as error:
            faults.append(str(error))
    if read or not faults:
        if as_json:
            print_json(dice_report.as_json(tally))
        else:
            print_page(dice_report.page(tally))
    if faults:
        click.echo("\n".join(faults), err=True)
        sys.exit(1)


@click.command()
@session_argument
@click.argument("line_up", nargs=-1, metavar="[GAME PLAYER... [OPTION=VALUE...]]")
@click.option("--plays", type=click.IntRange(1, 1_000_000), default=2000, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@json_option
def forecast(session: str, line_up: tuple[str, ...], plays: int, seed: int, as_json: bool) -> None:
    """Estimate who wins, by seeded play. Nothing is stored.

    It plays the latest duel's line-up from the start, or the rest of the Well game in hand. To
    try another line-up of the session's characters, write it as after `new`.
    """
    from companion.insight.forecast import Forecast, starting_point
    from companion.language.reader import read_entry
    from companion.projection.play import Play
    from companion.story.phrase import quoted

    with opened(session) as table:
        frame = table.ledger.frames[-1]
        if line_up:
            words = (word if "=" in word or '"' in word else quoted(word) for word in line_up)
            frame = Play(frame).apply(read_entry(f"new {' '.join(words)}", frame))
        settle()
        estimate, name = Forecast(starting_point(frame), plays, seed), frame.roster.name
        with click.progressbar(
            range(plays),
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
            width=12,
            item_show_func=lambda _: estimate.leader(name),
        ) as bar:
            while not estimate.done:
                estimate.run(0.1)
                bar.update(estimate.plays - bar.pos)
        if as_json:
            print_json(estimate.as_json(name))
        else:
            print_page(estimate.page(name))


COMMANDS = (stats, forecast)
