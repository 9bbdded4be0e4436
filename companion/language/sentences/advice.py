"""Refuses a line with advice that has been tried, and so would work."""

import re
from contextlib import suppress
from difflib import get_close_matches

from msgspec.structs import replace

from companion.engine.dialect import dialect_of
from companion.engine.entries.order import GiveTurn
from companion.engine.input.question_wording import wording_at
from companion.engine.parsing.word_lookup import UnexpectedWord, shortens
from companion.engine.phrasebook import Sentence, compiled
from companion.errors import Refusal
from companion.language import screen_words
from companion.language.sentences.asides import has_figures, may_be_an_offer
from companion.language.sentences.clauses import one_clause
from companion.language.sentences.patterns import readings_of
from companion.language.sentences.tokens import sentence_of
from companion.language.syntax import syntaxes
from companion.text import clip, fold, listed

# How alike a word and a command must be for one to be a slip for the other.
_CLOSE = 0.75
# What people ask for, and the word that shows it.
_SHOWN_BY = dict.fromkeys(("debts", "tab", "owes", "balances", "results"), "standings")
_SHOWN_BY |= dict.fromkeys(("score", "scores", "hp", "chips"), "sheets") | {"summary": "recap"}
_SHOWN_BY |= {"log": "history"}
_MOST_UNKNOWN = 3
_TURNS_IT_ROUND = re.compile(r"(?i)\b(without|except|short|or|than|under|less|needs?)\b")
# Tokens that seldom change what a sentence with a number in it is about.
_LOOSE = {"use", "first", "back", "up", "in", "out", "at", "go", "same", "call", "team", "next"}
_LOOSE |= {"over", "off", "before", "down", "start", "thing", "enough", "lately", "all", "round"}
# A token that tells what a sentence is about, and how that is said.
_EXAMPLES = {
    "join": "Cat joins",
    "leave": "Bob goes home",
    "concede": "Bob concedes",
    "seats": "Ann and Bob swap seats",
    "skip": "skip Bob” or “it's Bob's turn",
    "turn": "it's Bob's turn",
    "owed": "Ann paid Bob 5",
    "chips": "give Bob 2 chips”, “take 2 chips from Bob” or “Bob has 7 chips",
    "undo": "undo",
}


def in_one(reading: str) -> str:
    return reading.replace("\n", ", then ")


def for_reading(sentence: Sentence, plain: str, refusal: Refusal) -> Refusal:
    """For a sentence whose `plain` line has met `refusal`."""
    if refusal.suggestion:
        return refusal
    if advised := _for_another_player(sentence, plain, refusal):
        return advised
    # "His last turn" may be further back than the last.
    is_loose = sentence.turn is not None and ("last" in sentence.line or plain.startswith("fix "))
    if is_loose and sentence.accepts(undated := plain.removesuffix(sentence.when)):
        return sentence.refusal(str(refusal), undated)
    is_same = fold(plain).replace(":", "") == fold(sentence.line).replace(":", "")
    return (
        for_line(sentence, refusal)
        if is_same
        else Refusal(f"“{in_one(plain)}” will not do: {refusal}")
    )


def for_line(sentence: Sentence, refusal: Refusal) -> Refusal:
    """For a line that has met `refusal`, and that no pattern fits."""
    if refusal.suggestion:
        return refusal
    advised = _for_another_player(sentence, sentence.line, refusal) or _as_command(
        sentence, refusal
    )
    # A word such as "she" may have been taken as short for something that nobody meant.
    is_chatty = len(sentence.without().split()) < len(sentence.line.split())
    is_vague = isinstance(refusal, UnexpectedWord) or not sentence.now.running or is_chatty
    return (is_vague and not advised.suggestion and _lost_in(sentence)) or advised


def _for_another_player(sentence: Sentence, plain: str, refusal: Refusal) -> Refusal | None:
    """Dice of someone who is not being asked may be early, or it may really be their turn."""
    first, question = "".join(sentence.without().split()[:1]), sentence.question
    if question is None or first[:1] != "@" or sentence.player(first) == question.player:
        return None
    name = sentence.plain(first)
    plain = plain.partition(" # ")[0]
    dice = plain[len(name) :].lstrip(": ") if fold(plain).startswith(fold(name)) else ""
    sizes = dict.fromkeys(
        dialect_of(sentence.now).phrasebook.early_dice if dice.isdecimal() else ()
    )
    early = filter(sentence.accepts, (f"{name}: d{sides} {dice}" for sides in sizes))
    ways = dict.fromkeys(early, "If it is rolled early")
    if dice and sentence.accepts(f"turn {name}\n{name}: {dice}"):
        ways = {f"turn {name} {dice}": "If it is really their turn"} | ways
        if not sizes and _was_passed_over(sentence, sentence.player(first)):
            ways = {f"{name} takes the missed go: {dice}": "If they were passed over"}
    advice = "".join(f". {case}, enter: {line}" for line, case in ways.items())
    if not ways:
        return None
    suggestion, *others = ways
    return Refusal(f"{refusal}{advice}", suggestion=suggestion, others=others)


def _was_passed_over(sentence: Sentence, player: str) -> bool:
    """Whether, within the last round, a turn that was theirs was given to someone else."""
    history, game = sentence.history, sentence.now.latest.game
    start = max(history.start_of_match(len(history)), len(history) - len(game.players()))
    return any(
        isinstance(history.entries[number], GiveTurn)
        and history.at(number).latest.game.side_in_turn() == player
        for number in range(start, len(history))
    )


def _as_command(sentence: Sentence, refusal: Refusal) -> Refusal:
    """If the first word is what is wrong, it may be a slip for a command."""
    now, (first, *rest) = sentence.now, sentence.line.split(maxsplit=1)
    is_word = sentence.without().startswith("?") or not rest
    is_the_fault = refusal.word == first if isinstance(refusal, UnexpectedWord) else not now.running
    if not (is_word and is_the_fault and first.isalpha()) or fold(first) in syntaxes(now):
        return refusal
    if line := _respelt(sentence, fold(first), "".join(rest)):
        return Refusal(f"“{clip(first)}” is not a command: did you mean {line}?", suggestion=line)
    if now.running:
        return refusal
    start = "" if now.info else f". Start a match, as in: {now.catalog.example}"
    return Refusal(f"“{clip(first)}” is not a command: help commands lists them{start}")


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


def _lost_in(sentence: Sentence) -> Refusal | None:
    """Names the words that are unknown, and gives what the sentence is without them.

    They may turn its meaning round, so that reading is only offered.
    """
    now, words, typed = sentence.now, sentence.without().split(), sentence.line.split()
    others = [sentence.player(word) for word in words if word[0] == "?"]
    if typed[1:] and (whole := _with_whole_names(sentence, others)):
        return Refusal(f"A sentence takes whole names. Enter “{whole}”", suggestion=whole)
    # A short line is a slip in the table language, and its own refusal says more.
    if fold(typed[0]) in syntaxes(now) or len(typed) <= min(len(words), 2):
        return None
    if not any(word[0].isalpha() or word[0] in "?%" for word in words):
        return None
    # Between matches, a word with a capital is most likely a newcomer.
    unknown = [f"“{clip(word)}”" for word in others if now.running or not word.istitle()][:3]
    cause = f"{listed(unknown)} {'are' if unknown[1:] else 'is'} not understood" if unknown else ""
    if "total" in words and now.running and now.spec.has_dice:
        return Refusal("Each die is kept, so give their faces and not their total")
    # Without a name that was misspelt, it would be about someone else.
    has_name = words[0][0] == "?" or any(word[:1].isupper() for word in others)
    lines = one_clause(sentence) if "?" not in sentence.line else []
    if not (lines or has_name or any(word[0] == "%" for word in words)):
        lines = _without_loose_words(sentence)
    lines = [one for one in lines if not may_be_an_offer(sentence, one)]
    if lines:
        return sentence.refusal(cause or "Only part of that is understood", *lines)
    return Refusal(f"{cause or 'That is not understood'}: {_way_on(sentence)}")


def _without_loose_words(sentence: Sentence) -> list[str]:
    """What would be accepted without the unknown words or, if it has a number, more still."""
    if _TURNS_IT_ROUND.search(sentence.line):
        return []
    if compiled("N on UNKNOWN").search(sentence.without()):  # It may say which die that was.
        return []
    known = tuple(token for token in sentence.tokens if token[0] != "?")
    has_number = compiled("N").search(sentence.without())
    if len(sentence.tokens) - len(known) > (_MOST_UNKNOWN if has_number else 1):
        return []
    bare = tuple(token for token in known if token not in _LOOSE) if has_number else known
    faces = compiled("NAME? roll|get? FACES").fullmatch(replace(sentence, tokens=bare).without())
    if faces and may_be_an_offer(sentence, faces[2]):
        return []
    for tokens in dict.fromkeys((known, bare)):
        with suppress(Refusal):
            lines = (
                readings_of(replace(sentence, tokens=tokens)) if tokens != sentence.tokens else []
            )
            if working := [one for one in lines if "\n" not in one and sentence.accepts(one)]:
                return working
    return []


def _with_whole_names(sentence: Sentence, unknown: list[str]) -> str:
    """The plain line, if the one unknown word is a part of one player's name, as Joe of Old Joe."""
    names = sentence.now.roster.names().values()
    fitting = [name for name in names if len(unknown) == 1 and shortens(unknown[0], name)]
    if len(fitting) != 1:
        return ""
    mended = sentence_of(sentence.line.replace(unknown[0], fitting[0]), sentence)
    with suppress(Refusal):
        lines = [one for one in readings_of(mended) if "\n" not in one and mended.accepts(one)]
        return lines[0] if len(lines) == 1 else ""
    return ""


def _way_on(sentence: Sentence) -> str:
    """What to type for whatever the sentence seems to be about."""
    now, dialect = sentence.now, dialect_of(sentence.now)
    if about := [token for token in sentence.tokens if token in _EXAMPLES]:
        return f"say one thing on a line, as in “{_EXAMPLES[about[0]]}”"
    if now.info and (sentence.is_mend or "oops" in sentence.cues):
        return f"a slip is mended as in “{next(iter(dialect.mending))}”, and ? shows the other ways"
    if now.running and not has_figures(sentence) and sentence.without().count("?") > 1:
        return f"{wording_at(now).wanted()}, and note keeps a remark"
    if now.running:
        return f"{wording_at(now).wanted()}, and ? shows what else to say"
    return f"a match starts as in “{now.catalog.example}”, and ? shows what else to say"
