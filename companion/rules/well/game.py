"""The state of a Well match, and its turn: one throw of three dice."""

from typing import Self

from companion.rules.match import Faces, Game, Illegal, Question
from companion.rules.options import check
from companion.rules.well.happenings import (
    GameBegan,
    GameWon,
    Paid,
    Payment,
    Poisoned,
    Refunded,
    Thrown,
)
from companion.rules.well.options import OPTIONS, WellOptions

DICE = 3
DIRECTIONS = {"left": 1, "right": -1}


def check_seats(players: int, die: int) -> None:
    if players < 2:
        raise Illegal("The Well takes at least 2 players")
    if players > die:
        more = ": a larger die seats more (die=8, die=10)" if players <= 10 else ""
        raise Illegal(f"A d{die} seats 2 to {die} players, not {players}{more}")


def faces_of(player: str, owners: tuple[str, ...]) -> Faces:
    return tuple(face for face, owner in enumerate(owners, 1) if owner == player)


class Well(Game):
    __slots__ = (
        "chips", "net", "next_seats", "number", "opening_net", "options", "owners", "poison",
        "poisoned", "pot", "seats", "thrower", "throws",
    )  # fmt: skip

    def __init__(self, players: tuple[str, ...], options: WellOptions, *, poisoned: bool) -> None:
        super().__init__()
        check(OPTIONS, options)
        check_seats(len(players), options.die)
        if options.first not in players:
            raise Illegal("first must name one of the players")
        self.options, self.poisoned = options, poisoned
        self.seats = self.next_seats = players
        self.chips = dict.fromkeys(players, options.chips)
        # Everyone who has had a seat, in seat order.
        self.net = dict.fromkeys(players, 0)
        self.pot = self.throws = 0
        self.number = 1
        self.thrower = options.first
        # The face that the thrower is being asked to pass on, or 0.
        self.poison = 0
        self.deal()

    def copy(self) -> Self:
        twin = self.blank_copy()
        twin.options, twin.poisoned, twin.owners = self.options, self.poisoned, self.owners
        twin.seats, twin.next_seats, twin.thrower = self.seats, self.next_seats, self.thrower
        twin.chips, twin.net, twin.opening_net = (
            self.chips.copy(),
            self.net.copy(),
            self.opening_net,
        )
        twin.pot, twin.throws, twin.number, twin.poison = self.pot, self.throws, self.number, 0
        return twin

    def receipt(self) -> str:
        figures = f"chips {' '.join(map(str, self.chips.values()))} pot {self.pot}"
        return f"{figures} won {','.join(self.winners)}" if self.over else figures

    @property
    def pointless(self) -> bool:
        """Two-player Poisoned Well: every die costs the other player, whatever it shows."""
        return self.poisoned and len(self.seats) == 2

    def neighbour(self, direction: str) -> str:
        seat = self.seats.index(self.thrower) + DIRECTIONS[direction]
        return self.seats[seat % len(self.seats)]

    async def play_turn(self) -> None:
        if not self.turn:
            self.happenings.append(GameBegan(1, self.thrower, self.seats, self.owners, (), True))
        self.turn += 1
        thrower = self.thrower
        faces: Faces = await Question("throw", thrower, (self.options.die,) * DICE)
        self.throws += 1
        throw = Thrown(thrower, faces, self.owners)
        self.happenings.append(throw)
        passed_on: tuple[Poisoned, ...] = ()
        owed: dict[str, int] = {}
        for face in faces:
            payer = self.owners[face - 1]
            if self.poisoned and payer == thrower:
                passed_on += (await self._pass_on(face),)
                payer = passed_on[-1].payer
            if payer:
                owed[payer] = owed.get(payer, 0) + 1
        payments = self._collect(owed)
        self.happenings.append(Paid(throw, passed_on, payments, self.pot, self.chips.copy()))
        if not self.settle():
            self.thrower = self.neighbour("left")

    async def _pass_on(self, face: int) -> Poisoned:
        self.poison, direction = face, ""
        if not self.pointless:
            direction = await Question("neighbour", self.thrower, (), tuple(DIRECTIONS))
        self.poison = 0
        passed = Poisoned(self.thrower, face, self.neighbour(direction or "left"), direction)
        self.happenings.append(passed)
        return passed

    def _collect(self, owed: dict[str, int]) -> tuple[Payment, ...]:
        payments = []
        for payer, chips in owed.items():
            paid = min(chips, self.chips[payer])
            self.chips[payer] -= paid
            self.net[payer] -= paid
            self.pot += paid
            payments.append(Payment(payer, chips, paid, self.chips[payer]))
        return tuple(payments)

    def settle(self) -> bool:
        """If anyone is out of chips, give out the pot and move on. Says whether anyone was."""
        if all(self.chips.values()):
            return False
        seat = self.seats.index(self.thrower)
        out = tuple(p for p in self.seats[seat:] + self.seats[:seat] if not self.chips[p])
        takers = out if self.options.tie == "split" else out[:1]
        share, odd = divmod(self.pot, len(takers))
        shares = dict.fromkeys(takers, share) | {out[0]: share + odd}
        for player, chips in shares.items():
            self.chips[player] += chips
            self.net[player] += chips
        self.happenings.append(GameWon(self.number, self.throws, out, shares, self.net.copy()))
        self.pot = self.poison = 0
        if self.number == self.options.games:
            self.finish(self._leaders())
        else:
            self.number, self.throws, self.thrower = self.number + 1, 0, out[0]
            if self.options.stacks == "reset":
                self.chips = dict.fromkeys(self.seats, self.options.chips)
            self.happenings.append(self.deal())
        return True

    def deal(self) -> GameBegan:
        """Seat whoever is to play this game, and give out faces and stakes."""
        while self.thrower not in self.next_seats and set(self.seats) & set(self.next_seats):
            self.thrower = self.neighbour("left")
        reseated, self.seats = self.seats != self.next_seats, self.next_seats
        if self.thrower not in self.seats:
            self.thrower = self.seats[0]
        bought_in = tuple(player for player in self.seats if not self.chips.get(player))
        self.chips = {p: self.chips.get(p) or self.options.chips for p in self.seats}
        self.net |= {player: 0 for player in self.seats if player not in self.net}
        self.opening_net = self.net.copy()
        each, spare = divmod(self.options.die, len(self.seats))
        self.owners = tuple(player for player in self.seats for _ in range(each)) + ("",) * spare
        return GameBegan(self.number, self.thrower, self.seats, self.owners, bought_in, reseated)

    def stop(self) -> bool:
        for player in self.seats:
            self.chips[player] += self.opening_net[player] - self.net[player]
        if self.pot:
            self.happenings.append(Refunded(self.pot))
        self.net, self.pot, self.poison = self.opening_net.copy(), 0, 0
        self.finish(self._leaders() if self.number > 1 else (), stopped=True)
        return True

    def _leaders(self) -> tuple[str, ...]:
        best = max(self.net.values())
        return tuple(player for player, net in self.net.items() if net == best)
