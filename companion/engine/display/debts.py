"""Who pays whom, to settle what has been won and lost."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush

# With more people than this, the fewest payments take too long to find.
_MOST_SEARCHED = 12


def debts(balances: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """Each payer, payee and amount: the fewest payments that bring every balance to 0."""
    people = [who for who, balance in balances.items() if balance]
    groups = _closed_groups(tuple(balances[who] for who in people))
    payments = [p for g in groups for p in _settle({people[i]: balances[people[i]] for i in g})]
    return sorted(payments, key=lambda payment: -payment[2])


@lru_cache(maxsize=64)
def _closed_groups(balances: tuple[int, ...]) -> list[list[int]]:
    """The places of `balances`, in as many groups as can be that each add up to 0.

    A group of n settles in n − 1 payments, so the most groups give the fewest.
    """
    if len(balances) > _MOST_SEARCHED:
        return [list(range(len(balances)))]
    places = range(len(balances))
    # For each set of people, as bits: its total, and the most groups that some order of it closes.
    totals, most = [0], [0]
    for people in range(1, 1 << len(balances)):
        members = [place for place in places if people >> place & 1]
        totals.append(sum(balances[place] for place in members))
        most.append(max(most[people ^ 1 << place] for place in members) + (not totals[people]))
    groups: list[list[int]] = []
    left = len(totals) - 1
    while left:
        if not totals[left] or not groups:
            groups.append([])
        last = max((p for p in places if left >> p & 1), key=lambda p: most[left ^ 1 << p])
        groups[-1].append(last)
        left ^= 1 << last
    return [sorted(group) for group in groups]


def _settle(net: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """From the biggest loser to the biggest winner."""
    # Heaps of what is left to pay and to get, negated so that the biggest comes first.
    debtors = sorted((n, place, who) for place, (who, n) in enumerate(net.items()) if n < 0)
    creditors = sorted((-n, place, who) for place, (who, n) in enumerate(net.items()) if n > 0)
    payments = []
    while debtors and creditors:
        amount = -max(debtors[0][0], creditors[0][0])
        payments.append((debtors[0][2], creditors[0][2], amount))
        for heap in (debtors, creditors):
            left, place, player = heappop(heap)
            if left + amount:
                heappush(heap, (left + amount, place, player))
    return payments
