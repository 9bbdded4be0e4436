"""Finds the plain line that a refused one stands for, or else says what would work."""

import re
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches

from msgspec.structs import replace

from companion.engine.dialect import dialect_of
from companion.engine.input.question_wording import wording_at
from companion.engine.parsing.word_lookup import UnexpectedWord
from companion.engine.parsing.words import QUOTES
from companion.engine.phrasebook import Sentence, compiled
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language import screen_words
from companion.language.reader import LONGEST_SENTENCE, read_entry
from companion.language.sentences.patterns import PATTERNS
from companion.language.sentences.play import answers
from companion.language.sentences.tokens import Tokenizer, without_when
from companion.language.syntax import syntaxes
from companion.text import clip, fold, listed

# How alike a word and a command must be for one to be a slip for the other.
_CLOSE = 0.75
# What people ask for, and the word that shows it.
_SHOWN_BY = dict.fromkeys(("debts", "tab", "owes", "balances", "results"), "standings")
_SHOWN_BY |= dict.fromkeys(("score", "scores", "hp", "chips"), "sheets") | {"summary": "recap"}

_REQUEST = re.compile(r"(?i)(can|could|shall) (you|we) ")

# Returns what a plain line would store, or raises its refusal.
Trial = Callable[[str], object]


def may_be_sentence(line: str) -> bool:
    is_short = len(line) <= LONGEST_SENTENCE
    return is_short and any(map(str.isalpha, line)) and sum(map(line.count, QUOTES)) % 2 == 0


def plain_lines(
    line: str, refusal: Refusal, now: Snapshot, history: Projection, trial: Trial
) -> list[str]:
    """What to enter in place of a `line` that met `refusal`, or the best refusal that there is.

    That is one plain line or, for a turn that is given with its dice, two.
    """
    line = " ".join(line.split())
    line = line.removesuffix("?") if _REQUEST.match(line) else line
    sentence = _sentence(line, now, history, trial)
    if lines := _turn_with_dice(sentence):
        return lines
    readings = [plain for plain in _readings(sentence) if plain != line]
    if not readings:
        other = _sentence(line, now, history, trial, unlikely=True)
        with suppress(Refusal):
            readings = _readings(other) if other.tokens != sentence.tokens else []
            readings = list(filter(sentence.accepts, readings))
    accepted: list[tuple[str, object]] = []
    refusals: list[tuple[str, Refusal]] = []
    for plain in [] if line.endswith("?") else dict.fromkeys(readings):
        try:
            outcome = trial(plain)
        except Refusal as error:
            refusals.append((plain, error))
        else:
            if all(outcome != other for _, other in accepted):
                accepted.append((plain, outcome))
    if accepted[1:]:
        both = listed((f"“{plain}”" for plain, _ in accepted), "or")
        raise Refusal(f"That could mean {both}: enter the one that you mean")
    if accepted:
        return [accepted[0][0]]
    advised = _advised(sentence, *(refusals[0] if refusals else (line, refusal)))
    # A word such as "she" may have been taken as short for something that nobody meant.
    is_chatty = len(sentence.without().split()) < len(line.split())
    is_vague = isinstance(refusal, UnexpectedWord) or not now.running or is_chatty
    if is_vague and not refusals and not advised.suggestion:
        raise _lost_in(sentence) or advised
    raise advised


def _sentence(
    line: str, now: Snapshot, history: Projection, trial: Trial, *, unlikely: bool = False
) -> Sentence:
    def accepts(plain: str) -> bool:
        try:
            trial(plain)
        except Refusal:
            return False
        return True

    rest, turn = without_when(line, now)
    read = Tokenizer(rest, now, unlikely=unlikely)
    return Sentence(read.tokens, read.cues, read.values, turn, line, now, history, accepts)


def _readings(sentence: Sentence) -> list[str]:
    dialects = filter(None, (spec.dialect for spec in sentence.now.catalog.families()))
    set_up = [pattern for dialect in dialects for pattern in dialect.phrasebook.set_up]
    patterns = (*dialect_of(sentence.now).phrasebook.patterns, *PATTERNS, *set_up)
    return next(filter(None, (pattern.lines(sentence) for pattern in patterns)), [])


def _lost_in(sentence: Sentence) -> Refusal | None:
    """For a sentence that no pattern fits: the words that are unknown, and what it is without them.

    They may turn its meaning round, so that reading is only offered.
    """
    now, words = sentence.now, sentence.without().split()
    is_command = fold(sentence.line.split()[0]) in syntaxes(now)
    # A short line is a slip in the table language, and its own refusal says more.
    if is_command or len(sentence.line.split()) <= min(len(words), 2):
        return None
    if not any(word[0].isalpha() or word[0] in "?%" for word in words):
        return None
    typed = (sentence.player(word) for word in words if word[0] == "?")
    # Before a match, a word with a capital is most likely a newcomer.
    unknown = [f"“{clip(word)}”" for word in typed if now.running or not word.istitle()][:3]
    cause = f"{listed(unknown)} {'are' if unknown[1:] else 'is'} not understood" if unknown else ""
    known = replace(sentence, tokens=[token for token in sentence.tokens if token[0] != "?"])
    with suppress(Refusal):
        is_line_up = any(word[0] == "%" for word in words)
        if (
            unknown
            and not is_line_up
            and (lines := list(filter(sentence.accepts, _readings(known))))
        ):
            return sentence.refusal(cause, *lines)
    if now.info and (sentence.is_mend or "oops" in sentence.cues):
        example = next(iter(dialect_of(now).mending))
        advice = f"a slip is mended as in “{example}”, and ? shows the other ways"
    elif now.running:
        advice = f"{wording_at(now).wanted()}, and ? shows what else to say"
    else:
        advice = f"a match starts as in “{now.catalog.example}”, and ? shows what else to say"
    return Refusal(f"{cause or 'That is not understood'}: {advice}")


def _works_after_turn(now: Snapshot, name: str, line: str) -> bool:
    try:
        given = now.after(read_entry(f"turn {name}", now))
        given.after(read_entry(line, given))
    except Refusal:
        return False
    return True


def _turn_with_dice(sentence: Sentence) -> list[str]:
    """`turn Priya 432`, "Priya's turn, she rolls 432", or "Priya rolled 432 out of turn"."""
    tokens, question = sentence.without(), sentence.question
    forms = ["turn NAME REST", "NAME turn REST", "NAME go first|next REST"]
    if "early" in sentence.cues or "before" in sentence.tokens:
        tokens = compiled("^ NAME turn|go NAME").sub(r"\2 ", tokens)
        tokens = compiled("before|not NAME").sub("", tokens)
        forms.append("NAME go|take? again? REST")
    found = next(filter(None, (compiled(form).fullmatch(tokens) for form in forms)), None)
    if (
        not (found and question)
        or sentence.turn is not None
        or sentence.player(found[1]) == question.player
    ):
        return []
    name = sentence.plain(found[1])
    for line in answers(sentence, f"{found[1]} {found[2]}"):
        # Where there are several kinds of die, a bare face may be one that was only rolled early.
        is_bare = compiled("NAME roll|get? FACES").fullmatch(tokens)
        is_doubtful = is_bare and dialect_of(sentence.now).phrasebook.dice
        is_held = found.re is compiled(forms[-1]) and forms[3:] and sentence.accepts(line)
        if not (is_doubtful or is_held) and _works_after_turn(sentence.now, name, line):
            return [f"turn {name}", line]
    return []


def _advised(sentence: Sentence, plain: str, refusal: Refusal) -> Refusal:
    """The refusal of a line, or of the `plain` one that it stands for, with advice that works."""
    if refusal.suggestion:
        return refusal
    if line := _out_of_turn(sentence, plain):
        return Refusal(f"{refusal}. If it is really their turn, enter: {line}", suggestion=line)
    if fold(plain).replace(":", "") != fold(sentence.line).replace(":", ""):
        return Refusal(f"Taken as “{plain}”: {refusal}")
    first, *rest = sentence.line.split(maxsplit=1)
    is_word = sentence.without().startswith("?") or fold(first) in _SHOWN_BY
    is_unknown = is_word and fold(first) not in syntaxes(sentence.now)
    if isinstance(refusal, UnexpectedWord) and is_unknown:
        is_unknown = refusal.word == first
    elif sentence.now.running:
        is_unknown = False
    if not is_unknown:
        return refusal
    if line := _respelt(sentence, fold(first), "".join(rest)):
        return Refusal(f"“{clip(first)}” is not a command: did you mean {line}?", suggestion=line)
    if sentence.now.running:
        return refusal
    start = "" if sentence.now.info else f". Start a match, as in: {sentence.now.catalog.example}"
    return Refusal(f"“{clip(first)}” is not a command: help commands lists them{start}")


def _out_of_turn(sentence: Sentence, plain: str) -> str:
    """The line that gives the turn to whoever the refused one is about, with their dice."""
    if not (sentence.now.running and sentence.without().startswith("@")):
        return ""
    player = sentence.player(sentence.without().split()[0])
    name = sentence.name(player)
    dice = plain[len(name) :].lstrip(": ") if fold(plain).startswith(fold(name)) else ""
    is_other = sentence.question is not None and sentence.question.player != player
    works = is_other and dice and _works_after_turn(sentence.now, name, f"{name}: {dice}")
    return f"turn {name} {dice}" if works else ""


def _respelt(sentence: Sentence, word: str, rest: str) -> str:
    """The line with a command in place of its first word, if one is like it and would work."""
    if word in _SHOWN_BY and not rest:
        return _SHOWN_BY[word]
    commands = [*syntaxes(sentence.now), *screen_words.WORDS]
    for command in get_close_matches(word, commands, cutoff=_CLOSE):
        line = f"{command} {rest}".strip()
        if (command in screen_words.WORDS and not rest) or sentence.accepts(line):
            return line
    return ""
