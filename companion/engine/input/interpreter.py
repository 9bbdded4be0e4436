"""Gives input to a match's questions, running the rules as it goes to learn each next one."""

import re
from collections.abc import Sequence
from typing import NoReturn

from companion.engine.entries.answers import Answers
from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.items import Dash, Item, LabelledDie, Number, Speaker, TypedWord
from companion.engine.input.question_wording import QuestionWording
from companion.engine.parsing import names
from companion.engine.parsing.faces import face_of, faces_from
from companion.engine.parsing.word_lookup import UnexpectedWord, shortens, suggestion
from companion.engine.replay.snapshot import Projector
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.match import Match
from companion.engine.rules.question import UNROLLED, Faces, Question
from companion.engine.rules.recorder import MoveRecorder
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.text import clip, count, fold

# In an exact line, the word before faces that come out of the hand.
HELD = "held"
# And the word before dice that are held for one purpose.
HOLD = "hold"

# In the remark on a name that may not have been meant as a pick.
PICKED_AND_ROLLED = "is taken first as"


class Interpreter:
    """Reads one line's items by playing them, since each word's meaning depends on its question.

    It knows dice, speakers and offered words. A game whose lines hold more overrides the steps.
    """

    def __init__(
        self, items: Sequence[Item], projector: Projector, commands: Sequence[str], *, exact: bool
    ) -> None:
        """`commands` and `exact` are as in `Input`."""
        self.match = projector.running()
        self.recorder = MoveRecorder(self.match)
        self.projector, self.spec, self.roster = projector, projector.spec, projector.roster
        self.items = ItemQueue(items, self.roster, projector.remarks)
        self.line, self.commands, self.exact = items, commands, exact
        self.wording = QuestionWording(self.spec, self.match, self.roster)
        # The speaker, and how many moves had been made when they were named.
        self.speaker, self.spoke_at = "", -1
        # Whether the line has given anything but speakers and dashes before the item in hand.
        self.said_more = False
        # Where the line began, and the name that it has just picked, if that is all it has done.
        self._start, self._picked_name = self.match.checkpoint, ""

    def run(self) -> Answers:
        while self.items:
            self._next()
        if not self.recorder.moves:
            raise Refusal("There is no answer to enter")
        self.projector.turn = self.recorder.turn
        return Answers(answers=tuple(self.recorder.moves))

    @property
    def question(self) -> Question:
        if self.match.question is None:
            raise Refusal(f"The match ends before “{clip(self.items.text())}”: leave the rest off")
        return self.match.question

    def _next(self) -> None:
        """Deal with the next item, and with any that go with it."""
        question, item = self.question, self.items.head
        if isinstance(item, Speaker | LabelledDie):
            self._handful()
        elif isinstance(item, Dash):
            self._dash(question)
        elif isinstance(item, Number) and self._takes_numbers():
            self._number()
        else:
            self._word()
        self.said_more |= bool(self.recorder.moves) and not isinstance(item, Dash)

    def _takes_numbers(self) -> bool:
        return bool(self.question.dice)

    def _play_hand(self) -> None:
        while self.match.hand and not self.exact and self.recorder.step():
            pass

    # Words

    def _word(self) -> None:
        """Deal with a word: an offer, a speaker or a labelled die."""
        if not self._is_speakers_question() and self._other_word():
            return
        found, length = self.items.find_offer(self.wording.labels())
        if found is not None:
            self._check_speaker()
            self._offer(found, length)
        elif self.exact and self.items.head == TypedWord(HELD):
            self.items.drop()
            self.recorder.give(self._faces(self.items.digits(*self._dice())), "hand")
        elif not self._other_word():
            self._refuse()

    def _offer(self, offer: str, length: int) -> None:
        """Pick the offer that the next `length` items name."""
        labels, word = self.wording.labels(), self.items.text()
        if length == 1 and not (offer in labels.offers and shortens(word, offer)):
            picked = (name for name, id in labels.names.items() if id == offer)
            names.remark_shortened(word, picked, self.projector.remarks)
        is_name = offer in self.question.picks or offer in labels.names.values()
        self._picked_name = word if is_name and not self.recorder.moves else ""
        self.items.drop(length)
        whose = self.wording.whose() if self._picked_name and self.items else ""
        if self.question.accepts(offer):
            self.recorder.give(offer)
        else:
            self.recorder.take("pass")
        # The name and the dice may have been meant as one throw, with the pick overlooked.
        if whose and (then := self.match.question) and then.player == self.roster.lookup(word):
            self.projector.remarks.append(f"“{clip(word)}” {PICKED_AND_ROLLED} {whose}")
        self._play_hand()

    def _other_word(self) -> bool:
        """Deal with a word that picks no offer. Returns whether it means anything."""
        return self._reread()

    def _reread(self) -> bool:
        """Turn the next word into the dice, dash or speaker that it is. False if it is none."""
        takes_names = any(self.wording.labels().names)
        word = self.items.text()
        # A speaker with its colon, or a die, is plainly that, and looking it up further is slow.
        may_be_either = not re.search(r":|^\d?d\d+$", word) and not self.roster.lookup(word)
        is_other = may_be_either and self._is_own_word()
        return self.items.reread(self.match.game.players(), need_colon=takes_names or is_other)

    def _is_own_word(self) -> bool:
        """Whether the next word is the language's, and so is not short for somebody's name."""
        return not self.recorder.moves and fold(self.items.text()) in self.commands

    def _dash(self, question: Question) -> None:
        self._check_speaker()
        if not question.optional:
            raise Refusal(f"There is nothing for - to pass over: {self.wording.wanted()}")
        self.items.drop()
        self.recorder.give(UNROLLED)
        self._play_hand()

    # Labelled dice

    def _handful(self) -> None:
        """Hold the labelled dice that stand together, and then play the hand."""
        while True:
            item = self.items.head
            if isinstance(item, Speaker):
                self._new_speaker(item.player)
            elif isinstance(item, LabelledDie):
                self.items.drop()
                self._hold(item)
            elif not isinstance(item, TypedWord) or self._picks_offer() or not self._reread():
                break
        self._play_hand()

    def _hold(self, item: LabelledDie) -> None:
        die = HeldDie(die=item.die, face=1, player=self.speaker, stage=item.stage)
        self.match.game.check_held(die, self.match.hand)
        (face,) = faces_from([item.digits], item.die, "it")
        self.recorder.hold(die.model_copy(update={"face": face}))
        self.speaker = "" if self.exact else self.speaker

    def _picks_offer(self) -> bool:
        try:
            return self.items.find_offer(self.wording.labels())[0] is not None
        except Refusal:  # It is short for several, which is said when its turn comes.
            return True

    def _new_speaker(self, player: str) -> None:
        self.items.drop()
        repeated = self.spoke_at == len(self.recorder.moves)
        self.speaker, self.spoke_at = player, len(self.recorder.moves)
        if repeated:
            raise Refusal(f"{self.roster.name(player)} follows another name with no die between")
        if not self.items or isinstance(self.items.head, Speaker):
            raise Refusal(f"Nothing follows {self.roster.name(player)}: {self.wording.wanted()}")

    def _is_speakers_question(self) -> bool:
        return not self.speaker or self.speaker in members_of(self.question.player)

    def _check_speaker(self) -> None:
        if not self._is_speakers_question():
            name = self.roster.name(self.speaker)
            raise Refusal(f"{name} is not being asked: {self.wording.wanted()}")

    # Bare numbers

    def _number(self) -> None:
        self._check_speaker()
        wanted, sides = self._dice()
        typed = self.items.digits(wanted, sides)
        part_answered = wanted > 1 and not self.exact and self.match.places()
        if wanted > 1 and len(typed) == 1 and self._may_stand_alone(typed[0], sides):
            self._hold_number(typed)
        elif part_answered:
            held = count(len(part_answered), "die", "dice")
            raise Refusal(f"{self.wording.whose()} has {held} so far: enter the rest one to a line")
        else:
            self._roll(self._faces(typed))
            self._play_hand()

    def _roll(self, faces: Faces) -> None:
        self.recorder.give(faces)

    def _may_stand_alone(self, digits: str, sides: int) -> bool:
        """Whether a lone number may be held as one die of a question that takes several.

        It may if it is the whole line, or the speaker's share of an opposed roll.
        """
        alone = not self.items and not self.said_more
        shared = self.speaker and self.question.rollers[-1] != self.question.player
        return bool(alone or shared) and (len(digits) == 1 or face_of(digits, sides) is not None)

    def _hold_number(self, typed: list[str]) -> None:
        sides = self.question.dice[0]
        (face,) = faces_from(typed, sides, self.wording.whose())
        self.recorder.hold(HeldDie(die=sides, face=face, player=self.speaker))
        self._play_hand()

    def _dice(self) -> tuple[int, int]:
        """How many dice the question takes, and their size."""
        if not self.question.dice:
            self._refuse()
        return len(self.question.dice), self.question.dice[0]

    def _faces(self, typed: list[str]) -> Faces:
        (wanted, sides), whose = self._dice(), self.wording.whose()
        digits = typed[0] if len(typed) == 1 else ""
        if wanted > 1 and len(digits) > 1 and digits.isdecimal() and not face_of(digits, sides):
            raise Refusal(f"{clip(digits)} is {len(digits)} dice: {whose} takes {wanted}")
        faces = faces_from(typed, sides, whose)
        if len(faces) < wanted:
            given = count(len(faces), "die", "dice")
            raise Refusal(f"That is {given}: {whose} takes {wanted}, on one line or one to a line")
        return faces

    def _refuse(self, also: Sequence[str] = ()) -> NoReturn:
        """Refuse the next word. `also` are words besides the question's that would have fitted."""
        word = self.items.text()
        if (
            self._picked_name
            and len(self.recorder.moves) == 1
            and not word[0].isdecimal()
            and not self._looks_like_answer(word)
        ):
            # The question that would follow the pick is not one that anybody has seen.
            before = QuestionWording(self.spec, Match(self._start), self.roster)
            cause = f"“{clip(word)}” does not fit after {self._picked_name}. {before.wanted()}"
            raise UnexpectedWord(cause, word, self.wording.labels().offers)
        self.wording.refuse(self.items.phrase() or [word], also)

    def _looks_like_answer(self, word: str) -> bool:
        return bool(suggestion(word, self.wording.labels().offers))
