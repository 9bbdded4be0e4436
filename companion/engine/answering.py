"""Gives input to a match's questions, running the rules as it goes to learn each next one."""

from collections.abc import Sequence
from typing import Any, NoReturn

from companion.engine import names
from companion.engine.abilities import Timing
from companion.engine.answers import Answers
from companion.engine.asking import Asking
from companion.engine.calls import Call, find_call
from companion.engine.doubts import Doubts
from companion.engine.faces import face_of, faces_from
from companion.engine.game import UNROLLED, Faces, Question, Reply
from companion.engine.hand import HeldDie, places_waiting
from companion.engine.input import Dash, Input, Labelled, Number, Speaker, Typed
from companion.engine.item_queue import ItemQueue
from companion.engine.log import dice_name
from companion.engine.match import Match
from companion.engine.matching import shortens
from companion.engine.recorder import MoveRecorder, remaining
from companion.engine.sides import members_of
from companion.engine.snapshot import Projector
from companion.engine.spec import Labels
from companion.errors import Refusal
from companion.text import clip, count, fold

# In an exact line, the word before faces that come out of the hand.
HELD = "held"
# In an exact line, the word before an ability whose dice are to wait in the hand.
HOLD = "hold"
# What a number is taken to have been rolled on, when it is dropped before any question says.
_LARGEST_DIE = 20


class _Items(ItemQueue):
    @property
    def left(self) -> int:
        return len(self._items)


class Answering:
    def __init__(self, given: Input, projector: Projector) -> None:
        self.match = projector.running()
        self.recorder = MoveRecorder(self.match)
        self.projector, self.spec, self.roster = projector, projector.spec, projector.roster
        self.items, self.given = _Items(given.items, self.roster), given
        self.asking = Asking(self.spec, self.match, self.roster)
        # The speaker, and how many moves had been made when they were named.
        self.speaker, self.spoke_at = "", -1
        # The abilities passed over with a dash, until the number after it is used.
        self.passed: list[str] = []
        # Abilities that could have followed the last die, for a refusal to suggest.
        self.also: list[str] = []
        # Whether a bare die is waiting to close the phase, behind abilities named after it.
        self.closing = False
        # Whether the line has given anything but speakers and dashes before the item in hand.
        self.said_more = False
        self.doubts = Doubts(given, self.recorder, self.asking)

    def run(self) -> Answers:
        try:
            while self.items:
                self._next()
        except Refusal:
            self.doubts.refuse(rest_fits=False)
            raise
        self.doubts.refuse(rest_fits=True)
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
        if isinstance(item, Speaker | Labelled):
            self._handful()
        elif isinstance(item, Dash):
            self._dash(question)
        elif isinstance(item, Number) and (question.dice or self._remaining()):
            self._number(question)
        else:
            self._word()
        self.said_more |= bool(self.recorder.moves) and not isinstance(item, Dash)

    def _play_hand(self) -> None:
        if self.match.hand and not self.given.exact and not self.closing:
            self.recorder.play(self._remaining, self._late_offer_for_hand)

    def _remaining(self) -> list[str]:
        question = self.match.question
        if question is None or not question.offers or self.given.exact:
            return []
        return remaining(
            self.match, self.spec.routine(self.projector, question.player), self.passed
        )

    # Words

    def _word(self) -> None:
        if self.given.exact and self.speaker and self.items.head == Typed(HOLD):
            self.items.drop()
            self._call(exact=True)
            return
        if not self._is_speakers_question() and (self._reread() or self._call()):
            return
        labels = self.asking.labels()
        found, length = self.items.find_offer(labels)
        if found is not None:
            self._check_speaker()
            if not self.speaker:
                self.doubts.follow(self.items.left)
            if length == 1 and not any(
                shortens(self.items.text(), o) for o in labels.offers if o == found
            ):
                names.note_shortened(
                    self.items.text(), (n for n, o in labels.names.items() if o == found)
                )
            self.items.drop(length)
            if self.question.accepts(found):
                self.recorder.give(found)
            else:
                self.recorder.take("pass")
            self._play_hand()
        elif self.given.exact and self.items.head == Typed(HELD):
            self.items.drop()
            self.recorder.give(self._faces(self.items.digits(*self._dice())), "hand")
        elif not self._reread() and not self._call():
            self._refuse()

    def _call(self, *, exact: bool = False) -> bool:
        """Deal with an ability that is named out of its place. Returns whether the word is one."""
        call = find_call(self.items, self.speaker, self.asking)
        if call is None or (call.timing is Timing.LATE and not exact):
            return False
        self.items.drop(call.length)
        self._wait(call)
        self.speaker = "" if exact else self.speaker
        self._play_hand()
        return True

    def _wait(self, call: Call) -> None:
        """Hold the dice that follow an early ability, for it alone."""
        abilities, game, name = self.spec.abilities, self.match.game, self.roster.name
        assert abilities
        whose = f"{name(call.player)}'s {abilities.name(game, call.ability)}"
        if places_waiting(self.match.hand, call.player, call.ability):
            raise Refusal(f"{whose} is already waiting with its dice")
        dice = abilities.dice_to_wait(game, call.player, call.ability, name)
        typed: list[str] = []
        while len(typed) < len(dice):
            self.items.reread((), need_colon=True)
            head = self.items.head
            if isinstance(head, Labelled) and head.die == dice[0]:
                typed.append(head.digits)
                self.items.drop()
            elif isinstance(head, Number):
                typed += self.items.digits(len(dice) - len(typed), dice[0])
            else:
                raise Refusal(f"{whose} comes later: give its {dice_name(dice)} on the same line")
        for face in faces_from(typed, dice[0], whose):
            self.recorder.hold(HeldDie(dice[0], face, call.player, call.ability))

    def _reread(self) -> bool:
        word = self.items.text()
        takes_names = any(self.asking.labels().names)
        # A command, or an ability out of its place, is not to be taken for somebody's name.
        is_command = not self.recorder.moves and fold(word) in self.given.commands
        is_ability = not self.roster.lookup(word) and self.asking.why_not_offered(
            self.items.phrase()
        )
        players = [p for side in self.match.game.sides_in_play() for p in members_of(side)]
        need_colon = bool(takes_names or is_command or is_ability)
        return self.items.reread(players, need_colon=need_colon)

    def _dash(self, question: Question) -> None:
        self._check_speaker()
        if not self.speaker:
            self.doubts.follow(self.items.left)
        self.items.drop()
        if question.optional:
            self.recorder.give(UNROLLED)
            self._play_hand()
            return
        abilities = self._remaining()
        if not abilities:
            raise Refusal(f"There is nothing for - to pass over: {self.asking.wanted()}")
        self.passed.append(abilities[0])
        self.items.reread((), need_colon=True)
        if not isinstance(self.items.head, Number | Dash):
            raise Refusal("- passes over one ability of a routine: put the next die after it")

    # Labelled dice

    def _handful(self) -> None:
        """Hold the labelled dice that stand together, and then play the hand."""
        while True:
            item = self.items.head
            if isinstance(item, Speaker):
                self._new_speaker(item.player)
            elif isinstance(item, Labelled):
                self.items.drop()
                self.match.game.check_held(item.die, self.speaker)
                (face,) = faces_from([item.digits], item.die, "it")
                self.recorder.hold(HeldDie(item.die, face, self.speaker))
                self.speaker = "" if self.given.exact else self.speaker
            elif not isinstance(item, Typed) or self._picks_offer() or not self._reread():
                break
        self._play_hand()

    def _picks_offer(self) -> bool:
        try:
            return self.items.find_offer(self.asking.labels())[0] is not None
        except Refusal:  # It is short for several, which is said when its turn comes.
            return True

    def _new_speaker(self, player: str) -> None:
        self.items.drop()
        repeated = self.spoke_at == len(self.recorder.moves)
        self.speaker, self.spoke_at = player, len(self.recorder.moves)
        if repeated:
            raise Refusal(f"{self.roster.name(player)} follows another name with no die between")
        if not self.items or isinstance(self.items.head, Speaker):
            raise Refusal(f"Nothing follows {self.roster.name(player)}: {self.asking.wanted()}")

    def _is_speakers_question(self) -> bool:
        return not self.speaker or self.speaker in members_of(self.question.player)

    def _check_speaker(self) -> None:
        if not self._is_speakers_question():
            advice = self.match.game.advice_for(self.speaker)
            name = self.roster.name(self.speaker)
            raise Refusal(f"{name} is not being asked: {self.asking.wanted()}{advice.format(name)}")

    # Bare numbers

    def _number(self, question: Question) -> None:
        if not self._is_speakers_question() and self.match.game.rolls_along(question, self.speaker):
            self._hold_number(self.items.digits(1, question.dice[0]))
            return
        self._check_speaker()
        self._note_bare_number()
        while abilities := self._remaining():
            if self._drops_number(abilities):
                return
            self.recorder.give(abilities[0])
        self.passed = []
        if not self.question.dice or not self._is_speakers_question():
            self._check_speaker()
            self._refuse()
        wanted, sides = self._dice()
        typed = self.items.digits(wanted, sides)
        part_answered = wanted > 1 and not self.given.exact and self.match.places()
        if wanted > 1 and len(typed) == 1 and self._may_stand_alone(typed[0], sides):
            self._hold_number(typed)
        elif part_answered:
            held = count(len(part_answered), "die", "dice")
            raise Refusal(f"{self.asking.whose()} has {held} held: enter the rest one to a line")
        else:
            self._give_after_late_offers(self._faces(typed))
            self._play_hand()

    def _note_bare_number(self) -> None:
        if not self.speaker:
            self.doubts.check_number(self.items.text(), self.items.left)

    def _may_stand_alone(self, digits: str, sides: int) -> bool:
        """Whether one die of several is all that the line, or its speaker, has to say."""
        alone = not self.items and not self.said_more and not self.closing
        shared = self.speaker and self.match.game.rollers(self.question)[-1] != self.question.player
        return bool(alone or shared) and (len(digits) == 1 or face_of(digits, sides) is not None)

    def _hold_number(self, typed: list[str]) -> None:
        sides = self.question.dice[0]
        (face,) = faces_from(typed, sides, self.asking.whose())
        self.recorder.hold(HeldDie(sides, face, self.speaker))
        self._play_hand()

    def _drops_number(self, abilities: Sequence[str]) -> bool:
        """Use a routine's next ability if it ends the turn before the number can be a die."""
        game = self.match.game
        if game.first_die(abilities[0]) or not self._ends_turn(abilities[0]):
            return False
        sides = next(filter(None, (*map(game.first_die, abilities), *self.question.dice)), 0)
        sides = sides or _LARGEST_DIE
        (face,) = faces_from(self.items.digits(1, sides), sides, "the next roll")
        self.recorder.hold(HeldDie(sides, face, self.speaker))
        self.recorder.give(abilities[0])
        self.passed = []
        return True

    def _ends_turn(self, reply: Reply) -> bool:
        return self._ahead(reply).checkpoint.serial != self.match.checkpoint.serial

    def _ahead(self, reply: Reply) -> Match[Any]:
        ahead = Match(self.match.checkpoint)
        ahead.reply(reply)
        return ahead

    def _dice(self) -> tuple[int, int]:
        """How many dice the question takes, and their size."""
        if not self.question.dice:
            self._refuse()
        return len(self.question.dice), self.question.dice[0]

    def _faces(self, typed: list[str]) -> Faces:
        (wanted, sides), whose = self._dice(), self.asking.whose()
        digits = typed[0] if len(typed) == 1 else ""
        if wanted > 1 and len(digits) > 1 and digits.isdecimal() and not face_of(digits, sides):
            raise Refusal(f"{clip(digits)} is {len(digits)} dice: {whose} takes {wanted}")
        faces = faces_from(typed, sides, whose)
        if len(faces) < wanted:
            given = count(len(faces), "die", "dice")
            raise Refusal(f"That is {given}: {whose} takes {wanted}, on one line or one to a line")
        return faces

    # Abilities that are named just after the die that closes their phase

    def _give_after_late_offers(self, faces: Faces) -> None:
        serial, die = self.match.checkpoint.serial, self.question.dice[0]
        before = None
        while ability := self._late_offer(faces):
            before = before or self.recorder.bookmark()
            self.items.drop(self.items.find_offer(self.asking.labels().only([ability]))[1])
            self.recorder.give(ability)
            self._finish_late_offer(ability)
            if self.match.checkpoint.serial != serial:
                # The ability ended the turn, so the die has nothing to strike.
                self.recorder.hold_earlier(before, HeldDie(die, faces[0], self.speaker))
                return
        if not self.given.exact:
            self.doubts.note_closing(self.spec.routine(self.projector, self.question.player))
        self.recorder.give(faces)

    def _finish_late_offer(self, ability: str) -> None:
        while (question := self.match.question) and question.ability == ability:
            if self.recorder.take():
                continue
            if not self.items:
                wanted = self.asking.wanted()
                raise Refusal(f"{wanted}: add that on this line, or name it before the die")
            self.closing = True
            self._next()
            self.closing = False

    def _late_offer_for_hand(self) -> str | None:
        places = self.match.places()
        if not self.question.offers or not places:
            return None
        return self._late_offer((self.match.hand[places[0]].face,))

    def _late_offer(self, faces: Faces) -> str | None:
        if self.given.exact or not isinstance(self.items.head, Typed):
            return None
        late = self.spec.late_offers(self.match)
        if not late:
            return None
        ahead = Asking(self.spec, self._ahead(faces), self.roster).labels()
        early = Labels({id: id for id in late.values()}, {}, late)
        early = early.only([id for id in early.offers if id not in ahead.offers])
        offered = early.only(self.question.offers)
        either = Labels(
            ahead.offers | offered.offers, ahead.names, {**ahead.printed, **offered.printed}
        )
        found, _ = self.items.find_offer(either)
        is_name = self.roster.lookup(self.items.text())
        if found is None and not is_name and self.items.find_offer(early)[0]:
            self._refuse()
        self.also = list(offered.offers)
        return found if found in offered.offers else None

    def _refuse(self) -> NoReturn:
        commands = () if self.recorder.moves else self.given.commands
        self.asking.refuse(self.items.phrase() or [self.items.text()], self.also, commands)
