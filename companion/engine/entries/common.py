"""The list of the entries that every game has."""

from companion.engine.entries.adjust import Adjust
from companion.engine.entries.answers import Answers
from companion.engine.entries.order import End, GiveTurn, Skip, Swap
from companion.engine.entries.players import Join, Rename
from companion.engine.entries.remarks import Dated, Note, Title

COMMON_ENTRIES = (Answers, Note, End, Adjust, Join, Rename, GiveTurn, Skip, Swap, Title, Dated)
