"""Finds the plain line that a refused one stands for, or else says what would work."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches

from msgspec.structs import replace

from companion.engine.dialect import dialect_of
from companion.engine.input.question_wording import wording_at
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import UnexpectedWord
from companion.engine.phrasebook import Pattern, Sentence, compiled
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language import screen_words
from companion.language.reader import read_entry
from companion.language.sentences import tokens
from companion.language.sentences.patterns import PATTERNS
from companion.language.sentences.play import answers
from companion.language.syntax import syntaxes
from companion.text import clip, fold, listed

LONGEST_SENTENCE = 200
# How alike a word and a command must be for one to be a slip for the other.
_CLOSE = 0.75
# A shorter line is a slip in the table language, and its own refusal says more.
_FEWEST_WORDS = 3
# What people ask for, and the word that shows it.
_SHOWN_BY = dict.fromkeys(("debts", "tab", "owes", "score", "scores", "results"), "standings")

# Returns what a plain line would store, or raises its refusal.
Trial = Callable[[str], object]


def may_be_sentence(line: str) -> bool:
    return len(line) <= LONGEST_SENTENCE and any(map(str.isalpha, line))


def plain_lines(
    line: str, refusal: Refusal, now: Snapshot, history: Projection, trial: Trial
) -> list[str]:
    """What to enter in place of a `line` that met `refusal`, or the best refusal that there is.

    That is one plain line or, for a turn that is given with its dice, two.
    """
    line = " ".join(line.split())
    sentences = list(_sentences(line, now, history, trial))
    if lines := _turn_with_dice(sentences[0]):
        return lines
    readings = dict.fromkeys(plain for one in sentences for plain in _readings(one))
    readings.pop(line, None)
    accepted: list[tuple[str, object]] = []
    refusals: list[tuple[str, Refusal]] = []
    for plain in [] if line.endswith("?") else readings:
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
    advised = _advised(sentences[0], *(refusals[0] if refusals else (line, refusal)))
    # A word such as "she" may have been taken as short for something that nobody meant.
    is_vague = isinstance(refusal, UnexpectedWord) or not now.running or tokens.is_chatty(line)
    if is_vague and not refusals and not advised.suggestion:
        raise _lost_in(sentences[0]) or advised
    raise advised


def _sentences(line: str, now: Snapshot, history: Projection, trial: Trial) -> Iterator[Sentence]:
    def accepts(plain: str) -> bool:
        try:
            trial(plain)
        except Refusal:
            return False
        return True

    rest, turn = tokens.without_when(line, now)
    for text, values in tokens.readings_of(rest, now):
        yield Sentence(text, values, turn, line, now, history, accepts)


def _readings(sentence: Sentence) -> list[str]:
    dialects = filter(None, (spec.dialect for spec in sentence.now.catalog.families()))
    set_up = [pattern for dialect in dialects for pattern in dialect.phrasebook.set_up]
    for pattern in (*dialect_of(sentence.now).phrasebook.patterns, *PATTERNS, *set_up):
        found = compiled(pattern.form).fullmatch(sentence.tokens)
        if found and (lines := _lines(pattern, sentence, found.groups(""))):
            return lines
    return []


def _lines(pattern: Pattern, sentence: Sentence, slots: tuple[str, ...]) -> list[str]:
    if not isinstance(pattern.reading, str):
        return list(pattern.reading(sentence, *slots))
    plain = pattern.reading.format(*map(sentence.plain, slots))
    return [plain] if sentence.turn is None else []


def _lost_in(sentence: Sentence) -> Refusal | None:
    """For a sentence that no pattern fits: the words that are unknown, and what it is without them.

    They may turn its meaning round, so that reading is only offered.
    """
    words = sentence.tokens.split()
    is_command = fold(sentence.line.split()[0]) in syntaxes(sentence.now)
    if is_command or len(sentence.line.split()) < _FEWEST_WORDS:
        return None
    if not any(word[0].isalpha() or word[0] == "?" for word in words):
        return None
    unknown = [f"“{clip(sentence.plain(word))}”" for word in words if word[0] == "?"][:3]
    cause = f"{listed(unknown)} {'are' if unknown[1:] else 'is'} not understood" if unknown else ""
    known = replace(sentence, tokens="".join(f"{word} " for word in words if word[0] != "?"))
    with suppress(Refusal):
        if unknown and (lines := list(filter(sentence.accepts, _readings(known)))):
            return sentence.refusal(cause, *lines)
    asked = f"{wording_at(sentence.now).wanted()}, and " if sentence.now.running else ""
    return Refusal(f"{cause or 'That is not understood'}: {asked}? shows what else to say")


def _works_after_turn(now: Snapshot, name: str, line: str) -> bool:
    try:
        given = now.after(read_entry(f"turn {name}", now))
        given.after(read_entry(line, given))
    except Refusal:
        return False
    return True


def _turn_with_dice(sentence: Sentence) -> list[str]:
    """`turn Priya 432`, or "Priya's turn, she rolls 432"."""
    forms = map(compiled, ("turn NAME REST", "NAME turn REST"))
    found = next(filter(None, (form.fullmatch(sentence.tokens) for form in forms)), None)
    question = sentence.question
    if found and question and sentence.player(found[1]) != question.player:
        name = sentence.plain(found[1])
        for line in answers(sentence, f"{found[1]} {found[2]}"):
            if _works_after_turn(sentence.now, name, line):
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
    is_unknown = sentence.tokens.startswith("?") and fold(first) not in syntaxes(sentence.now)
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
    if not (sentence.now.running and sentence.tokens.startswith("@")):
        return ""
    player = sentence.player(sentence.tokens.split()[0])
    name = quoted(sentence.now.roster.name(player))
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
