"""The commands that look at the dice and the odds."""

import sys
from contextlib import nullcontext

import click

from companion.cli.common import (
    json_option,
    opened,
    optional_session,
    print_json,
    print_page,
    session_argument,
)
from companion.errors import CompanionError
from companion.session import folder
from companion.text import clip

# Fewer plays are over before the workers have started.
_PLAYS_FOR_A_POOL = 1000


@click.command()
@optional_session
@click.option("--all", "every", is_flag=True, help="All sessions together, as with no SESSION.")
@click.option("--details", is_flag=True, help="Add the statistics behind the verdict.")
@json_option
def stats(name: str | None, every: bool, details: bool, as_json: bool) -> None:
    """Report on the dice of SESSION, or of all sessions."""
    from companion.reports.odds import dice_report
    from companion.reports.odds.tally import Tally
    from companion.session.group.copies import Copies

    if every and name is not None:
        raise click.UsageError("Give a SESSION or --all, not both.")
    paths = sorted(folder.recent()) if name is None else [folder.locate(name)]
    tally, copies, faults, read = Tally(), Copies(paths), [], False
    for path in paths:
        try:
            with opened(str(path)) as session:
                read = True
                tally.add_session(session, copies)
        except CompanionError as error:
            faults.append(str(error))
    if read or not faults:
        if as_json:
            print_json(dice_report.as_json(tally))
        else:
            print_page(dice_report.page(tally, details=details))
    if faults:
        click.echo("\n".join(faults), err=True)
        sys.exit(1)


@click.command()
@session_argument
@click.argument("line_up", nargs=-1, metavar="[GAME PLAYER... [OPTION=VALUE...]]")
@click.option("--plays", type=click.IntRange(1, 1_000_000), default=2000, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@json_option
def forecast(name: str, line_up: tuple[str, ...], plays: int, seed: int, as_json: bool) -> None:
    """Estimate who wins, by seeded play. Nothing is stored.

    It plays the latest duel's line-up from the start, or the rest of the Well game in hand. To
    try another line-up of the session's characters, write it as after `new`.
    """
    from companion.reports.workers import cores, new_warm_pool

    # The workers come first, so that they load the games while this process does.
    shared = plays >= _PLAYS_FOR_A_POOL and cores() > 1
    with new_warm_pool() if shared else nullcontext() as pool, opened(name) as session:
        from companion.engine.parsing.quoting import quoted
        from companion.reports.odds.forecast import Forecast, line_up_of

        words = (word if "=" in word or '"' in word else quoted(word) for word in line_up)
        simulation, name_of = line_up_of(session, " ".join(words))
        estimate = Forecast(simulation, plays, seed, pool if simulation.can_be_sent else None)
        with click.progressbar(
            range(plays),
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
            width=12,
            item_show_func=lambda _: estimate.leader(name_of),
        ) as bar:
            while not estimate.done:
                estimate.run(0.1)
                bar.update(estimate.plays - bar.pos)
        if as_json:
            print_json(estimate.as_json(name_of))
        else:
            print_page(estimate.page(name_of))


@click.command()
@session_argument
@click.argument("thing", nargs=-1, required=True, metavar="CLASS")
@click.option("--plays", type=click.IntRange(1, 100_000), default=1000, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@json_option
def balance(name: str, thing: tuple[str, ...], plays: int, seed: int, as_json: bool) -> None:
    """Tell how strong a class is, by seeded duels against each of the others.

    It also takes a race, a spell or a skill. --plays is the duels for each opponent.
    """
    from companion.reports.odds.balance import balance_of
    from companion.reports.workers import new_pool

    with opened(name) as session, new_pool() as pool:
        estimate = balance_of(session, " ".join(thing), plays, seed)
        with click.progressbar(
            range(plays),
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
            width=12,
            item_show_func=lambda _: clip(estimate.summary(), 45) if estimate.duels else "",
        ) as bar:
            for _ in estimate.run(pool):
                bar.update(estimate.duels - bar.pos)
        if as_json:
            print_json(estimate.as_json())
        else:
            print_page(estimate.page())


COMMANDS = (stats, forecast, balance)
