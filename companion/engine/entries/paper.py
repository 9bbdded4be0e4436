"""What would otherwise be kept on paper: the result of any game, and a payment."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from companion.engine.display.log import LogLine, Names
from companion.engine.display.styled import strong
from companion.engine.entries.line_ups import LineUps
from companion.engine.parsing import names
from companion.engine.parsing.line_up import MOST_PLAYERS, sides_in
from companion.engine.parsing.quoting import quoted, quoted_text
from companion.engine.parsing.word_lookup import suggestion
from companion.engine.parsing.words import QUOTES, Word, Words, ascii_digits, whole_number
from companion.engine.replay.entry import CarryOver, CommandEntry, PlayerName, Scope, Usage, spelled
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.engine.replay.spec import AnySpec, Catalog
from companion.engine.rules.game import Illegal
from companion.engine.rules.roster import Roster
from companion.engine.rules.sides import side_id, verb_for
from companion.errors import Refusal
from companion.text import clip, count, fold, listed, name_key, signed
from events.frozen import Frozen, Text

MOST_CHIPS = 999_999
_SIGNED = re.compile(r"[-+]\d[\d,]*|0")
# The last colon that is outside quotes, and is not a player's before their figure.
_GAME = re.compile(rf"((?:[{QUOTES}][^{QUOTES}]*+[{QUOTES}]|[^{QUOTES}])*)[:：](?!\s*[-+−–\d])")
_BEAT = ("beat", "beats")


class OwnGames(Struct, frozen=True):
    """The games that the table has named for itself in a session, the latest last."""

    names: tuple[str, ...] = ()

    def having(self, name: str) -> "OwnGames":
        return OwnGames((*(one for one in self.names if name_key(one) != name_key(name)), name))


def game_called(name: str, catalog: Catalog) -> AnySpec | None:
    """The program's own game, if `name` is its word or its title."""
    games = catalog.games.values()
    known = {name_key(word): s for s in games for word in (s.id, s.title, *s.aliases)}
    return known.get(name_key(name))


class Placing(Frozen):
    side: tuple[Text, ...]
    won: bool
    # Its winnings, if chips were played for.
    net: int | None = None


class Result(CommandEntry):
    type: Literal["result"] = "result"
    # The id of one of the program's games, or any other name.
    game: Text
    placings: tuple[Placing, ...]

    scope: ClassVar[Scope] = Scope.SESSION
    outlasts_turn: ClassVar[bool] = True
    usage = Usage(
        "result GAME: NAME... beat NAME...",
        "Record a game that was kept elsewhere. With chips: result well: Ann +7 Bob -7",
        "result Farkle: Joe beat Marta Sam",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Result":
        line = words.remark()
        game = _GAME.match(line)
        if game is None:
            raise Refusal(f"Give the game, a colon and who won, as in: {cls.usage.example}")
        return cls.of(game[1], line[game.end() :], snapshot)

    @classmethod
    def of(cls, game: str, outcome: str, snapshot: Snapshot) -> "Result":
        """From the two parts of its line."""
        game, words = names.checked_game(game.strip().strip(QUOTES)), Words(outcome)
        rest, roster = list(iter(words.take, None)), snapshot.roster
        has_figures = any(names.NUMBER.fullmatch(_figure(word)) for word in rest)
        placings = _by_figures(rest, roster) if has_figures else _by_beat(rest, roster)
        spec = game_called(game, snapshot.catalog)
        return cls(game=spec.id if spec else game, placings=tuple(placings))

    def title(self, catalog: Catalog) -> str:
        return catalog.games[self.game].title if self.game in catalog.games else self.game

    def players_named(self) -> list[str]:
        return [name for placing in self.placings for name in placing.side]

    def apply(self, projector: Projector) -> None:
        named = self.players_named()
        if not 2 <= len(self.placings) <= len(named) <= MOST_PLAYERS:
            raise Illegal(f"A result takes 2 to {MOST_PLAYERS} players")
        roster = projector.roster = projector.roster.with_names(named)
        for name, times in Counter(map(name_key, named)).items():
            if times > 1:
                raise Illegal("{} is named twice in the result", roster.lookup(name) or name)
        line_ups = projector.extra(LineUps)
        met = line_ups.seating(frozenset(map(roster.id_of, named)), 0)
        projector.set_extra(replace(met, latest=line_ups.latest))
        if self.game not in projector.catalog.games:
            projector.set_extra(projector.extra(OwnGames).having(self.game))

    def spell(self, before: Snapshot) -> str:
        def side(placing: Placing) -> str:
            return side_id(f'"{n}"' if fold(n) in _BEAT else quoted(n) for n in placing.side)

        game = quoted_text(self.game) if re.search("[#:：]", self.game) else self.game
        if self.placings[0].net is not None:
            return f"result {game}: " + " ".join(f"{side(p)} {p.net:+}" for p in self.placings)
        won, lost = (", ".join(side(p) for p in self.placings if p.won is w) for w in (True, False))
        return f"result {game}: {won} beat {lost}"

    def told(self, after: Snapshot, name: Names) -> str:
        """Such as "Joe beats Marta and Sam"."""
        sides = [name(side_id(map(after.roster.id_of, p.side))) for p in self.placings]
        won = [side for side, placing in zip(sides, self.placings, strict=True) if placing.won]
        plural = side_id(won)
        if self.placings[0].net is None:
            lost = listed(side for side in sides if side not in won)
            return f"{listed(won)} {verb_for(plural, 'beat')} {lost}"
        nets = (
            f"{side} {signed(p.net or 0)}" for side, p in zip(sides, self.placings, strict=True)
        )
        return f"{listed(won)} {'share it' if won[1:] else 'wins'} ({', '.join(nets)})"

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        return [LogLine(strong(f"{self.title(after.catalog)}:") + f" {self.told(after, name)}")]

    def restated(self, change: CarryOver) -> "Result":
        return self.with_names(change.name)

    def with_names(self, new_name: Callable[[str], str]) -> "Result":
        placings = (
            one.model_copy(update={"side": tuple(map(new_name, one.side))}) for one in self.placings
        )
        return Result(game=self.game, placings=tuple(placings))


def _figure(word: Word) -> str:
    return re.sub("[−–]", "-", ascii_digits(word.raw))


def _sides(words: Sequence[Word], roster: Roster) -> list[tuple[str, ...]]:
    sides = sides_in(words, "optional", roster)
    return [tuple(names.as_introduced(name, roster) for name in side) for side in sides]


def _by_beat(words: list[Word], roster: Roster) -> list[Placing]:
    places = [place for place, word in enumerate(words) if fold(word.raw) in _BEAT]
    places = [place for place in places if 0 < place < len(words) - 1]
    if len(places) != 1:
        raise Refusal(
            "Say who beat whom, once, or give each name its winnings, as in Ann +7 Bob -7"
        )
    won, lost = _sides(words[: places[0]], roster), _sides(words[places[0] + 1 :], roster)
    if not (won and lost):
        raise Refusal("A result needs a name on each side of beat")
    return [Placing(side=side, won=place < len(won)) for place, side in enumerate(won + lost)]


def _by_figures(words: list[Word], roster: Roster) -> list[Placing]:
    nets: list[tuple[tuple[str, ...], int]] = []
    name: list[Word] = []
    for word in words:
        figure = _figure(word)
        if not names.NUMBER.fullmatch(figure.replace(",", "")):
            name.append(
                replace(word, text=word.text.removesuffix(":"), raw=word.raw.removesuffix(":"))
            )
            continue
        sides = _sides(name, roster)
        if len(sides) != 1 or sides[0][1:]:
            before = " ".join(word.text for word in name)
            raise Refusal(
                f"“{clip(spelled(before, word.raw))}” is not one name and its winnings: "
                "write them as Ann +7, with quotes round a name that has spaces"
            )
        amount = whole_number(figure.lstrip("+-"))
        if not _SIGNED.fullmatch(figure) or amount is None or amount > MOST_CHIPS:
            raise Refusal(
                f"{clip(figure)} will not do: winnings take a sign, and up to {MOST_CHIPS:,}"
            )
        nets.append((sides[0], -amount if figure[0] == "-" else amount))
        name = []
    if name:
        raise Refusal(f"The winnings are missing after {clip(name[-1].text)}")
    if total := sum(net for _, net in nets):
        off = f"{abs(total):,} too {'high' if total > 0 else 'low'}"
        raise Refusal(f"The winnings must add up to 0, and these come to {signed(total)}: {off}")
    best = max(net for _, net in nets)
    return [Placing(side=side, won=net == best, net=net) for side, net in nets]


class Paid(CommandEntry):
    type: Literal["paid"] = "paid"
    payer: PlayerName
    payee: PlayerName
    chips: Annotated[int, Field(ge=1, le=MOST_CHIPS)]

    scope: ClassVar[Scope] = Scope.SESSION
    outlasts_turn: ClassVar[bool] = True
    usage = Usage(
        "paid NAME NAME N",
        "The first has paid the second that many chips' worth",
        "paid Joe Sam 13",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Paid":
        form, roster = cls.usage.form, snapshot.roster
        payer, payee = (
            names.as_introduced(names.take(words, roster, form), roster) for _ in range(2)
        )
        typed = words.remark()
        chips = whole_number(typed)
        if not chips or chips > MOST_CHIPS:
            what = f"“{clip(typed)}” is not an amount" if typed else "The amount is missing"
            raise Refusal(f"{what}: {form} takes two names, and 1 to {MOST_CHIPS:,}")
        for name in (payer, payee):
            if not roster.lookup(name):
                words.remarks.append(
                    f"{name} has not played tonight{suggestion(name, roster.names().values())}"
                )
        return cls(payer=payer, payee=payee, chips=chips)

    @classmethod
    def suggest(cls, words: list[str], snapshot: Snapshot) -> list[str]:
        return list(snapshot.roster.names().values()) if len(words) < 2 else []

    def apply(self, projector: Projector) -> None:
        if name_key(self.payer) == name_key(self.payee):
            raise Illegal("A payment takes two people")
        projector.roster = projector.roster.with_names([self.payer, self.payee])

    def spell(self, before: Snapshot) -> str:
        runs_on = before.roster.lookup(f"{self.payer} {self.payee}")
        return spelled(
            "paid",
            f'"{self.payer}"' if runs_on else quoted(self.payer),
            quoted(self.payee),
            self.chips,
        )

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        payer, payee = (name(after.roster.id_of(one)) for one in (self.payer, self.payee))
        return [LogLine(f"{payer} paid {payee} {count(self.chips, 'chip')}")]
