"""Spells a line's items again with something put in, for a refusal to suggest."""

from collections.abc import Mapping, Sequence

from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.items import Item, Speaker, TypedWord
from companion.engine.parsing.quoting import quoted
from companion.engine.rules.roster import Roster


def retyped(items: Sequence[Item], roster: Roster, before: Mapping[int, Sequence[Item]]) -> str:
    """The line of `items`, with those of `before` ahead of the item at each of its places."""
    words = (
        _spelled(item, roster)
        for place, own in enumerate(items)
        for item in (*before.get(place, ()), own)
    )
    return " ".join(words)


def _spelled(item: Item, roster: Roster) -> str:
    if isinstance(item, Speaker):
        return f"{quoted(roster.name(item.player))}:"
    if isinstance(item, TypedWord) and " " in item.text:
        return f'"{item.text}"'
    return ItemQueue([item], roster, []).text()
