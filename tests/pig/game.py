"""Roll a d6 as often as you dare, then hold to bank the total. A 1 loses it."""

from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.display.board import Board, Member, Offer, Seat
from companion.engine.display.log import LogLine
from companion.engine.display.styled import strong
from companion.engine.entries.new_match import New
from companion.engine.replay.spec import GameSpec
from companion.engine.rules.game import Game
from companion.engine.rules.happenings import CommonHappening
from companion.engine.rules.question import Question
from companion.engine.rules.setup import Option
from events.frozen import Frozen

HOLD = "hold"


class PigOptions(Frozen):
    goal: int = 100


class NewPig(New):
    game: Literal["pig"]
    options: PigOptions


class Rolled(Struct, frozen=True):
    player: str
    face: int
    at_stake: int


class Banked(Struct, frozen=True):
    player: str
    points: int
    score: int


class Pig(Game[Rolled | Banked]):
    def __init__(self, players, goal):
        super().__init__()
        self.scores, self.goal, self.at_stake = dict.fromkeys(players, 0), goal, 0

    def figures(self):
        return self.scores

    def receipt(self):
        return " ".join(map(str, self.scores.values()))

    def side_in_turn(self):
        return list(self.scores)[(self.turn - 1) % len(self.scores)]

    async def play_turn(self):
        self.turn += 1
        player = self.side_in_turn()
        self.at_stake = 0
        while (reply := await Question("roll", player, (6,), self._offers())) != HOLD:
            (face,) = reply
            self.at_stake = self.at_stake + face if face > 1 else 0
            self.happenings.append(Rolled(player, face, self.at_stake))
            if face == 1:
                return
        self.scores[player] += self.at_stake
        self.happenings.append(Banked(player, self.at_stake, self.scores[player]))
        if self.scores[player] >= self.goal:
            self.finish((player,))

    def _offers(self):
        return (HOLD,) if self.at_stake else ()


class PigSpec(GameSpec[Pig]):
    id, title, unit = "pig", "Pig", "points"
    help = "Roll as often as you dare; a 1 loses the turn's points."
    setup_type = NewPig
    options = (Option("goal", "Goal", range(1, 1000), "The score that wins"),)

    def options_for(self, players, chosen):
        return PigOptions(**chosen)

    def start(self, info, projector):
        return Pig([side[0] for side in info.sides], info.setup.options.goal)

    def narrate(self, after, name):
        for happening in after.happenings:
            match happening:
                case Rolled(player, face, at_stake):
                    yield LogLine(
                        f"{name(player)} rolls " + strong(face) + f": {at_stake} at stake"
                    )
                case Banked(player, points, score):
                    yield LogLine(
                        f"{name(player)} banks {points}", figure=f"{name(player)} {score}"
                    )
                case _ if not isinstance(happening, CommonHappening):
                    assert_never(happening)

    def board(self, match, name):
        pig, question = match.game, match.question
        seats = tuple(
            Seat(
                id=id,
                name=name(id),
                members=(Member(id, name(id)),),
                amount=score,
                full=pig.goal,
                role="winner" if id in pig.winners else "",
                asked=question is not None and question.player == id,
            )
            for id, score in pig.scores.items()
        )
        board = Board(progress=f"turn {pig.turn}", seats=seats)
        if question is None:
            return board
        return replace(
            board,
            headline=f"{name(question.player)} rolls the d6, with {pig.at_stake} at stake",
            offers=tuple(Offer(word, word, gist="bank it") for word in question.offers),
        )


PIG = PigSpec()
