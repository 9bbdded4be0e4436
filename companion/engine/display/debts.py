"""Who pays whom, to settle what has been won and lost."""

from collections.abc import Mapping
from heapq import heappop, heappush


def debts(net: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """Each payer, payee and amount, from the biggest loser to the biggest winner."""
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
