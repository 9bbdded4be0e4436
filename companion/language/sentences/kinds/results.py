"""Sentences about a game that was kept elsewhere, such as "Joe beat Marta at Farkle".

They are read as they were typed, since the game's name may be any words.
"""

import re
from collections.abc import Iterable

from companion.engine.entries.paper import game_called
from companion.engine.parsing.quoting import quoted
from companion.engine.phrasebook import Sentence
from companion.language.syntax import syntaxes
from companion.text import fold

_OPENING = (
    r"(?:(?:oh|ok|okay|also|and|so|record|result:?|log|put down|write down|that|earlier),? )*"
)
_BEAT = r"(?:(?:just|has|have|had) )*(?:beats?|beaten|defeat(?:s|ed)?|won against|thrashed)"
# The result has no place for the points.
_ENDING = r"(?:,? \d+ ?(?:to|-|–) ?\d+)?[.!]?"
_FORMS = (
    rf"(?P<winners>.+?) {_BEAT} (?P<losers>.+) (?:at|in|playing) (?P<game>.+?)",
    r"(?P<losers>.+?) (?:just )?lost to (?P<winners>.+) (?:at|in|playing) (?P<game>.+?)",
    r"(?P<losers>.+?) (?:just )?lost (?:at )?(?P<game>.+) to (?P<winners>.+?)",
    r"(?P<winners>.+?) (?:just )?(?:won|wins) (?:at )?(?P<game>.+) (?:against|vs) (?P<losers>.+?)",
    rf"(?P<game>[^:,]+)(?:[:,]| [-–]) (?P<winners>.+?) {_BEAT} (?P<losers>.+?)",
    r"an? (?P<game>.+) win for (?P<winners>.+) (?:over|against) (?P<losers>.+?)",
    r"(?P<losers>.+?) (?:just )?played (?P<game>.+?)(?:,| and|, and) (?P<winners>[^,]+) won",
)
# With these it is about no one game that known people have played.
_NOT_A_RESULT = re.compile(
    r"\bwill (beat|win|lose)|(?i:^(i|we|you|s?he|they|nobody|everyone|someone) |"
    r" (beat|to|against) (me|us|you|him|her|them|everyone) | (twice|times|chips?)\b)"
)
_AROUND_THE_GAME = re.compile(
    r"(?i)^(an? (?:quick )?(?:game|round|hand) of|the) "
    r"|,? (earlier|tonight|today|just now|on paper|on the side|result|again|too|as well"
    r"|last night|easily|by \d+)$"
)


def result_line(sentence: Sentence, _: str) -> Iterable[str]:
    if fold(sentence.line.split()[0]) in syntaxes(sentence.now).keys() - {"result"}:
        return []
    for form in _FORMS:
        found = re.fullmatch(_OPENING + form + _ENDING, sentence.line, re.IGNORECASE)
        if found and all(_only_names(found[side], sentence) for side in ("winners", "losers")):
            winners = list(map(fold, _runs(found["winners"])))
            others = [run for run in _runs(found["losers"]) if fold(run) not in winners]
            losers = found["losers"] if others == _runs(found["losers"]) else ", ".join(others)
            game = _AROUND_THE_GAME.sub("", found["game"]).strip()
            # After a comma come remarks, unless it is the name of one of the program's games.
            is_own = game_called(game, sentence.now.catalog)
            if (
                fold(game) in ("", "result", "end", "last")
                or ("," in game and not is_own)
                or _NOT_A_RESULT.search(sentence.line)
            ):
                return []
            return [f"result {game}: {found['winners']} beat {losers}"]
    return []


def _runs(side: str) -> list[str]:
    return list(filter(None, re.split(r"(?i)\s*(?:,|\band\b|&)\s*", side)))


def _only_names(side: str, sentence: Sentence) -> bool:
    """Words that only spaces part must be known names or look like names: not "Joe easily"."""
    return all(
        sentence.now.roster.lookup(run)
        or (run == quoted(run.strip('"')) and (not run.islower() or sentence.line[1:].islower()))
        or all(sentence.now.roster.lookup(word) or word[0].isupper() for word in run.split())
        for run in _runs(side)
    )
