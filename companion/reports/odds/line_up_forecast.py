"""What a `forecast` is of: the latest match, or a line-up that has not been played."""

from companion.engine.display.log import Names
from companion.engine.parsing.words import Words
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.simulation import Simulation
from companion.errors import Refusal
from companion.language.line_up import read_new


def simulation_of(start: Snapshot, line_up: str) -> tuple[Simulation, Names]:
    """`line_up` is written as after `new`. If it is empty, the latest match is meant."""
    if line_up:
        start = start.after(read_new(Words(line_up), start))
    simulation = start.info.spec.simulation(start) if start.info else None
    if simulation is None:
        raise Refusal("There is no match to forecast: start one, or name a line-up")
    return simulation, start.roster.name
