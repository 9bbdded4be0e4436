"""The registry of games, and the only importer of their folders."""

from companion.engine.entries.common import COMMON_ENTRIES
from companion.engine.replay.spec import AnySpec, Catalog
from companion.engine.rules.setup import MatchTerms
from companion.games.duel.spec import DUEL, TEAMS
from companion.games.well.spec import POISONED, WELL

CATALOG = Catalog(COMMON_ENTRIES, example="new well Ann Bob Cat")
for _spec in (WELL, POISONED, DUEL, TEAMS):
    CATALOG.register(_spec)


def spec_of(terms: MatchTerms) -> AnySpec:
    """The game that a match is played by."""
    return CATALOG.games[terms.setup.game]
