"""The command that lists and frees the seats that phones have taken."""

import click
from msgspec.structs import asdict

from companion.cli.common import json_option, opened, print_json, session_argument


@click.command()
@session_argument
@click.option("--free", "freed", metavar="NAME", help="Let another phone take this player's seat.")
@json_option
def seats(name: str, freed: str | None, as_json: bool) -> None:
    """List who has taken a seat from a phone, or free one."""
    from companion.reports import seating

    with opened(name) as session:
        lines = seating.summary(session) if freed is None else [seating.free(session, freed)]
        if as_json:
            print_json({"seats": [asdict(seat) for seat in seating.seating(session)]})
        else:
            click.echo("\n".join(lines))
