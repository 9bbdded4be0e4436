"""The registry of games, and the only importer of their folders."""

from companion.engine.entries.adjust import Adjust
from companion.engine.entries.answers import Answers
from companion.engine.entries.order import End, GiveTurn, Skip, Swap
from companion.engine.entries.paper import Paid, Result
from companion.engine.entries.players import Concede, Join, Leave, Rename
from companion.engine.entries.remarks import Dated, Note, Title
from companion.engine.replay.spec import AnySpec, Catalog
from companion.engine.rules.setup import MatchTerms
from companion.games.duel.spec import DUEL, TEAMS
from companion.games.tally.spec import TALLY
from companion.games.well.spec import POISONED, WELL

# The entries that every game has.
COMMON_ENTRIES = (
    *(Answers, Note, Title, Dated, Result, Paid, Rename),
    *(End, Adjust, Join, Leave, Concede, GiveTurn, Skip, Swap),
)
CATALOG = Catalog(COMMON_ENTRIES, example="new well Ann Bob Cat")
for _spec in (WELL, POISONED, DUEL, TEAMS, TALLY):
    CATALOG.register(_spec)


def spec_of(terms: MatchTerms) -> AnySpec:
    """The game that a match is played by."""
    return CATALOG.games[terms.setup.game]
