"""The registry of games, and the only importer of their folders."""

from companion.engine.catalog import Catalog
from companion.games.duel.spec import DUEL, TEAMS
from companion.games.well.spec import POISONED, WELL

CATALOG = Catalog(example="new well Ann Bob Cat")
for _spec in (WELL, POISONED, DUEL, TEAMS):
    CATALOG.register(_spec)
