"""Sentences of play, such as "Marta casts flameburst and rolls 2", as lines of answers."""

import re
from collections.abc import Iterable

from companion.engine.dialect import dialect_of
from companion.engine.phrasebook import NUMBER, Sentence, Substitution, compiled

_ANSWER = re.compile(rf"[@=]\d+|{NUMBER}|\d?d\d+|&\S+|pass|yes|no|left|right|next|-")


def _declining(sentence: Sentence) -> str:
    question = sentence.question
    return "no" if question and "no" in question.offers else "pass"


def _several(times: str, plural: str) -> str | None:
    return " ".join([plural[:-1]] * int(times)) if times in ("2", "3", "4") else None


def _scored_for(sentence: Sentence, faces: str, name: str) -> str | None:
    """A name after its dice says whose they are only with "for" or "to"."""
    return f"{name} {faces}" if re.search(r"(?i)\b(for|to)\b", sentence.line) else None


# After the game's own, in this order.
_SUBSTITUTIONS = (
    Substitution("N PLURAL", lambda _, times, face: _several(times, face)),
    Substitution("double PLURAL", lambda _, face: _several("2", face)),
    Substitution("triple|all PLURAL", lambda _, face: _several("3", face)),
    Substitution("^ NAME turn roll", "{0}"),
    Substitution("double N", "{0} {0}"),
    Substitution("triple N", "{0} {0} {0}"),
    Substitution("^ NAME? roll? FACES on? DIE $", "{0} {2} {1}"),
    Substitution("roll FACES on DIE", "{1} {0}"),
    Substitution("N on DIE", "{1} {0}"),
    Substitution("^ NAME? roll FACES on? TERM $", "{0} {2} {1}"),
    Substitution("^ FACES to? NAME $", _scored_for),
    Substitution("yes yes", "yes"),
    Substitution("no|nothing $", _declining),
    Substitution("roll|use|pick|on|again", ""),
)


def answers(sentence: Sentence, tokens: str) -> Iterable[str]:
    """The lines of answers that `tokens` could be. There are none if any is left unexplained."""
    phrasebook, rest = dialect_of(sentence.now).phrasebook, f"{tokens} "
    for substitution in (*phrasebook.substitutions, *_SUBSTITUTIONS):
        rest = _substituted(rest, substitution, sentence)
    words = rest.split()
    says_something = any(word[0] != "@" for word in words)
    if sentence.turn is not None or not says_something or not all(map(_ANSWER.fullmatch, words)):
        return []
    return phrasebook.play_readings(sentence, " ".join(_answer(word, sentence) for word in words))


def _substituted(tokens: str, substitution: Substitution, sentence: Sentence) -> str:
    def replacement(found: re.Match[str]) -> str:
        slots, how = found.groups(""), substitution.tokens
        new = how.format(*slots) if isinstance(how, str) else how(sentence, *slots)
        return found[0] if new is None else "".join(f"{token} " for token in new.split())

    return compiled(substitution.form).sub(replacement, tokens)


def _answer(token: str, sentence: Sentence) -> str:
    if token[0] == "=":
        return sentence.plain(f"@{token[1:]}")
    return sentence.plain(token) + (":" if token[0] == "@" else "")
