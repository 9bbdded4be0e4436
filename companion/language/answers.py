"""Reads a line of answers, running the rules as it goes to learn each next question."""

from typing import NoReturn

from companion.entries import Answer, Answers
from companion.errors import Refusal
from companion.language import names
from companion.language.commands import COMMANDS
from companion.language.words import Unexpected, Word, Words, find, suggestion
from companion.projection.play import Frame, Play
from companion.projection.state import PICKS
from companion.rules.duel.ability import ATTACK, DEFEND, Bar, Waiting
from companion.rules.duel.build import ABILITIES
from companion.rules.duel.eligibility import why_not
from companion.rules.duel.game import Duel
from companion.rules.match import Faces, Match, Question, Reply
from companion.rules.well.game import Well
from companion.story.wording import dice_name, reason_text, roll_name
from companion.text import clip, count, fold, listed


def read(words: Words, frame: Frame) -> Answers:
    first = words.peek()
    if first and not frame.running and (hint := suggestion(first.text, COMMANDS)):
        raise Refusal(f"“{clip(first.text)}” is not a command{hint}")
    with frame.roster.explaining():
        return _Reader(words, frame, Play(frame).running()).read()


def _is_number(word: Word) -> bool:
    return bool(names.NUMBER.fullmatch(fold(word.raw)))


class _Reader:
    def __init__(self, words: Words, frame: Frame, match: Match) -> None:
        self.words, self.roster, self.match = words, frame.roster, match
        self.answers: list[Answer] = []

    def read(self) -> Answers:
        while word := self.words.peek():
            question = self.match.question
            if question is None:
                raise Refusal(f"The match ends before “{clip(word.text)}”: leave the rest off")
            reply = self._reply(question, word)
            if question.key == ATTACK and not isinstance(reply, str):
                self._close_attack(reply)
            else:
                self._give(reply)
        return Answers(answers=tuple(self.answers))

    def _give(self, reply: Reply) -> None:
        assert self.match.question
        self.answers.append(Answer.to(self.match.question, reply))
        self.match.reply(reply)

    def _reply(self, question: Question, word: Word) -> Reply:
        if _is_number(word) and question.dice:
            return self._dice(question)
        self.words.take()
        found = find(word.text, *self._labels(self.match))
        if found is None:
            self._refuse(question, word)
        self._skip_second_half(word, found)
        return found

    def _skip_second_half(self, word: Word, offer: str) -> None:
        """Lets `dark shroud` be typed without its hyphen."""
        following = self.words.peek()
        if following and offer in ABILITIES and fold(f"{word.text}-{following.text}") == offer:
            self.words.take()

    def _labels(self, match: Match) -> tuple[dict[str, str], dict[str, str]]:
        """The offers of the match's question, and the names that also pick them."""
        question, name = match.question, self.roster.name
        if question is None:
            return {}, {}
        if question.key in PICKS:
            members = {name(p): offer for offer in question.offers for p in offer.split("+")}
            turned = {name("+".join(o.split("+")[::-1])): o for o in question.offers}
            return names.labels(question.offers, self.roster), members | turned
        offers = {offer: offer for offer in question.offers}
        if isinstance(match.game, Well):
            return offers, {name(match.game.neighbour(offer)): offer for offer in offers}
        return offers, {}

    def _dice(self, question: Question) -> Faces:
        wanted, sides = len(question.dice), question.dice[0]
        typed: list[str] = []
        while len(typed) < wanted and (word := self.words.peek()) and _is_number(word):
            self.words.take()
            digits = fold(word.text)
            if not typed and sides <= 10 and len(digits) == wanted and digits.isdecimal():
                typed = list(digits)
            else:
                typed.append(digits)
        faces = {str(face): face for face in range(1, sides + 1)} | (
            {"0": 10} if sides == 10 else {}
        )
        whose = roll_name(question, self.roster.name)
        for digits in typed:
            if digits in faces:
                continue
            if wanted > 1 and len(typed) == 1 and digits.isdecimal() and len(digits) > 1:
                raise Refusal(f"{clip(digits)} is {len(digits)} dice: {whose} takes {wanted}")
            raise Refusal(f"{clip(digits)} is not on a d{sides}: {whose} takes 1 to {sides}")
        if len(typed) < wanted:
            given = count(len(typed), "die", "dice")
            raise Refusal(f"That is {given}: {whose} takes {wanted}, all on one line")
        return tuple(faces[digits] for digits in typed)

    def _close_attack(self, d10: Faces) -> None:
        """People throw the d10 first, so hold it while attack-only abilities follow it."""
        duel = self.match.game
        assert isinstance(duel, Duel)
        blow = duel.now.blow
        while ability := self._late_ability(duel, d10):
            self._give(ability)
            while (question := self.match.question) and question.ability == ability:
                word = self.words.peek()
                if word is None:
                    raise Refusal(
                        f"{self._wanted(question)}: add that on this line, or enter the d10 last"
                    )
                self._give(self._reply(question, word))
            if duel.now.blow is not blow:
                return  # The ability ended the turn, so the d10 has nothing to strike.
        self._give(d10)

    def _late_ability(self, duel: Duel, d10: Faces) -> str | None:
        word, question = self.words.peek(), self.match.question
        if word is None or question is None or _is_number(word):
            return None
        ahead = Match(self.match.mark)
        ahead.reply(d10)
        offers, people = self._labels(ahead)
        known = duel.fighters[question.player].kit.by_phase[ATTACK]
        early = {a.id: a.id for a in known if DEFEND not in a.phases and a.id not in offers}
        offered = {id: id for id in early if id in question.offers}
        found = find(word.text, offers | offered, people)
        if found is None and find(word.text, early):
            self._refuse(question, word)
        if found is None and ahead.question:
            self._give(d10)
            self._refuse(ahead.question, word, also=list(offered))
        if found not in offered:
            return None
        self.words.take()
        self._skip_second_half(word, found)
        return found

    def _wanted(self, question: Question) -> str:
        offers = list(self._labels(self.match)[0])
        dice = [dice_name(question.dice)] if question.dice else []
        roll = [f"a {die} roll" if len(question.dice) == 1 else die for die in dice]
        return f"{roll_name(question, self.roster.name)} takes {listed(roll + offers, 'or')}"

    def _refuse(self, question: Question, word: Word, also: list[str] | None = None) -> NoReturn:
        offers, people = self._labels(self.match)
        choices = [*offers, *(also or []), *(name for name in people if "+" not in name)]
        cause = self._unavailable(question, word.text)
        if not cause:
            hint = suggestion(word.text, choices + ([] if self.answers else list(COMMANDS)))
            cause = f"“{clip(word.text)}” does not fit{hint or '.'} {self._wanted(question)}"
        raise Unexpected(cause, word.text, dict.fromkeys(choices))

    def _unavailable(self, question: Question, word: str) -> str:
        """If `word` is a spell or skill, why the player being asked cannot use it."""
        duel = self.match.game
        if not isinstance(duel, Duel) or question.player not in duel.fighters:
            return ""
        user = duel.fighters[question.player]
        try:
            id = find(word, {id: id for id in user.kit.abilities}, {id: id for id in ABILITIES})
        except Refusal:
            return ""
        if id is None:
            return ""
        ability, name = ABILITIES[id], self.roster.name
        phase = question.key if question.key in user.kit.by_phase else ""
        why = why_not(duel.now, user, ability, phase)
        if why is None:
            return f"{ability.name} cannot be used just now: {self._wanted(question)}"
        if why is Bar.UNKNOWN:
            return f"{name(user.id)} does not know {ability.name}: {self._wanted(question)}"
        state = "recharging" if isinstance(why, Waiting) else f"not available to {name(user.id)}"
        return f"{ability.name} is {state}: {reason_text(why, user, ability, name)}"
