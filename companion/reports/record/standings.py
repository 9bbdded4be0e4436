"""A session seen whole: its results, standings, debts and highlights."""

from collections import Counter, defaultdict

from msgspec import Struct

from companion.engine.display.debts import debts
from companion.engine.display.document import (
    Block,
    Bullets,
    Grid,
    Header,
    Heading,
    Paragraph,
    Right,
)
from companion.engine.display.log import Names
from companion.engine.display.results import Highlight, Outcome
from companion.engine.display.styled import strong
from companion.session.open_session import OpenSession
from companion.text import count, signed


class Standing(Struct, frozen=True):
    name: str
    played: int
    won: int
    net: int


class MatchSummary(Struct, frozen=True):
    # Such as "Match 2, Wishing Well" or, for a result, its game alone.
    label: str
    outcome: str
    # How it came to that, or nothing.
    course: str
    over: bool


class Standings:
    """Adds up matches one at a time. It counts by name, since one person may have had two ids."""

    def __init__(self, name: Names) -> None:
        self._name = name
        self._played: Counter[str] = Counter()
        self._won: Counter[str] = Counter()
        self._net: Counter[str] = Counter()
        self._highlights: dict[str, Highlight] = {}
        self.tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.matches: list[MatchSummary] = []
        # A sentence for each payment.
        self.payments: list[str] = []

    @classmethod
    def of(cls, session: OpenSession, name: Names | None = None) -> "Standings":
        standings = cls(name or session.table.shown_name)
        for numbers, results in session.matches.each():
            standings.add(results, latest=numbers[-1] == session.entries)
        standings.add_payments(session)
        return standings

    def add_payments(self, session: OpenSession) -> None:
        for _, payer, payee, chips in session.matches.payments():
            self.payments.append(
                f"{self._name(payer)} paid {self._name(payee)} {count(chips, 'chip')}."
            )

    def add(self, results: Outcome, *, latest: bool) -> None:
        name, over = self._name, results.ending is not None
        label = f"Match {results.number}, {results.title}" if results.number else results.title
        outcome = results.outcome(name, latest=latest)
        self.matches.append(MatchSummary(label, outcome, results.summary(name), over))
        for heading, figures in results.tallies().items():
            self.tallies[heading].update({name(id): figure for id, figure in figures.items()})
        for score in results.scores():
            self._played[name(score.player)] += score.played
            self._won[name(score.player)] += score.won
            if score.net is not None:
                self._net[name(score.player)] += score.net
        for found in results.highlights(self._name):
            best = self._highlights.setdefault(found.title, found)
            if found.score > best.score:
                self._highlights[found.title] = found

    def rows(self) -> list[Standing]:
        rows = [
            Standing(p, played, self._won[p], self._net[p]) for p, played in self._played.items()
        ]
        return sorted(rows, key=lambda row: (-row.won, -row.net))

    def owed(self) -> list[str]:
        """A sentence for each debt, if any game was played for chips."""
        net = {row.name: row.net for row in self.rows()}
        owed = [f"{a} owes {b} {count(n, 'chip')}." for a, b, n in debts(net)]
        return (owed or ["Nobody owes anything."]) if self._net else []

    @property
    def all_over(self) -> bool:
        return all(match.over for match in self.matches)

    def highlights(self) -> list[str]:
        return [f"{found.title}: {found.text}." for found in self._highlights.values()]

    def page(self) -> list[Block]:
        if not self.matches:
            return [Heading("Payments"), Bullets(self.payments)] if self.payments else []
        results = [
            f"{m.label}: " + strong(f"{m.outcome}.") + f" {m.course}".rstrip() for m in self.matches
        ]
        blocks: list[Block] = [Heading("Results"), Bullets(results)]
        blocks += [Heading("Standings"), self._grid()]
        if not self.all_over:
            blocks.append(Paragraph("A match that is not finished is left out of “Matches”."))
        if owed := self.owed():
            before = ", before what was paid" if self.payments else ""
            blocks.append(Paragraph(f"From this night's play{before}: {' '.join(owed)}"))
        if self.payments:
            blocks.append(Paragraph(" ".join(self.payments)))
        if highlights := self.highlights():
            blocks += [Heading("Highlights"), Bullets(highlights)]
        return blocks

    def _grid(self) -> Grid:
        table = self.rows()
        columns: dict[Header, list[str]] = {
            "Player": [row.name for row in table],
            Right("Matches"): [str(row.played) for row in table],
            Right("Won"): [str(row.won) for row in table],
        }
        if self._net:
            columns[Right("Winnings")] = [signed(row.net) for row in table]
        for heading, figures in self.tallies.items():
            columns[Right(heading)] = [str(figures[row.name]) for row in table]
        return Grid(list(columns), list(zip(*columns.values(), strict=True)))
