"""Tells a clause that only comments, as in "Theo is getting the pizza, skip him", from the rest.

An aside has no figure and asks for nothing, so its words need not be known. The plain line quotes
it, and so shows what was left out.
"""

import re

from companion.engine.phrasebook import Sentence
from companion.engine.rules.question import PASS
from companion.language.syntax import syntaxes

_FIGURE = re.compile(r"(?<!\S)[-+#d]?\d|&")
# With one of these, what is said beside it may not have happened.
UNREAL = re.compile(
    r"(?i)\b(if|unless|suppos\w+|imagine|pretend\w*|hypothetical\w*|example|test|practice|would|"
    r"could|might|maybe|perhaps|probably|possibly|hop\w+|wish|dream\w*|bet|predict\w*|claims?|"
    r"guess\w*|kidding|jok\w+|almost|nearly|tomorrow|yesterday|week|"
    r"(previous|original|wrong|mistaken|accidental|alleged)ly)\b"
)
# With one of these, it may take back or put off what went before it.
_SECOND_THOUGHT = re.compile(
    r"(?i)\b(but|(al)?though|except|yet|only|earlier|before|after|again|later|soon|minutes?|"
    r"void|foul|invalid|illegal|disallowed|counts?|floor|table)\b"
)
# It may be about the typing, and so a hint that the roll beside it is a correction.
_THE_TYPIST = re.compile(r"(?i)\b(i|my|me)\b")
_ACTIONS = {"leave", "home", "concede", "skip", "undo", "redo", "remove", "scrap", "swap", "fix"}
_ACTIONS |= {"end", "rename", "dock", "add", "drop", "adjust", "join", "absent", "replace", "pot"}
_ACTIONS |= {"total", "declare"}
# After a roll, these tell of more play, or that the roll does not stand.
_MORE_PLAY = {"not", "no", "decline", "reason", "reroll", "was", "use", "pick", "give", "pay"}
_MORE_PLAY |= {"pass", "forgot", "more", "plus", "poison", "target", "defender", "enough"}
_OF_A_TURN = {"attack", "hit", "defend", "roll", "first", "turn", "go", "want"}
_DECLINING = {"no", "not", "decline", "nothing", "use", "react"}
# After these commands, more words are more likely options or conditions than a comment.
_WITH_DETAILS = ("new", "rematch", "character", "respec", "result", "join", "usual", "paid")
# "He is not here" may be the reason for these.
_EXPLAINED_BY_DENIAL = ("turn", "skip", "undo", "drop", "fix", "forgot", "adjust")


def has_figures(clause: Sentence) -> bool:
    """Whether it has a number, a die or an ability."""
    return _FIGURE.search(clause.without()) is not None


def is_aside(clause: Sentence, plain: str, *, leads: bool) -> bool:
    """Whether `plain` stands without the clause, which comes after it unless it `leads`."""
    # Of several lines, one with dice is the most easily put in doubt.
    plain = min(plain.splitlines(), key=lambda line: line.split()[0] in syntaxes(clause.now))
    command = plain.split()[0] if plain.split()[0] in syntaxes(clause.now) else ""
    words = {word for word in clause.without("for").split() if word[0] != "@"}
    words -= {f"&{word}" for word in plain.split()}
    terms = {word for word in words if word[0] == "&"}
    if not (leads or command) and words & {"no", "not", "decline"} and (terms or "react" in words):
        return words - terms <= _DECLINING  # As in "Joe blocks 4, and doesn't ward".
    if command in ("adjust", "undo") and not leads:
        words -= terms
    # Someone who "is back" may never have given up their seat.
    actions = _ACTIONS - {command, "home" if command == "leave" else ""}
    actions -= {"leave", "home"} if command == "concede" else set()
    actions -= {"join"} if leads or "thing" in words else set()
    if words & actions or any(map(_FIGURE.match, words)) or UNREAL.search(clause.line):
        return False
    if not words:  # "Sam too" asks for the same again, unless he is now asked.
        names = [clause.player(token) for token in clause.without().split()]
        then = clause.after(plain) if command in ("skip", "undo") and not leads else None
        return not names or bool(then and then.running and names == [then.latest.question.player])
    return _may_lead(clause, plain, command) if leads else _may_follow(clause, plain, words)


def _may_lead(clause: Sentence, plain: str, command: str) -> bool:
    """An unknown word that stands alone or first may be a name, new or misspelt."""
    unknown = [clause.player(token) for token in clause.tokens if token[0] == "?"]
    is_first = clause.line.startswith(tuple(unknown))
    if is_first and (" " not in clause.line or not (command or ":" in plain)):
        return False
    is_typing = _THE_TYPIST.search(clause.line) and "oops" not in clause.cues
    return bool(command) or not (is_typing or may_be_an_offer(clause, plain))


def may_be_an_offer(clause: Sentence, plain: str) -> bool:
    """In "Priya dispells, 3" the unknown word may be the ability that the 3 is for."""
    question, is_bare = clause.question, re.match(r"([^:]*: )?\d", plain)
    has_offers = question is not None and question.dice and question.offers
    return bool(has_offers and is_bare and "?" in clause.without() and "retry" not in clause.cues)


def _may_follow(clause: Sentence, plain: str, words: set[str]) -> bool:
    command = plain.split()[0]
    unknown = [clause.player(word) for word in words if word[0] == "?"]
    # One word, or one with a capital, may be a pick or an ability that is misspelt.
    if unknown and (" " not in clause.line or any(map(str.istitle, unknown))) and command != "undo":
        return False
    if command not in syntaxes(clause.now):
        if plain.split()[-1] in (PASS, "no"):  # As in "nah, not worth it".
            words -= {"not", "no", "decline"}
        if "@" in clause.without() and words & _OF_A_TURN:
            return False
        is_doubtful = _SECOND_THOUGHT.search(clause.line) or _THE_TYPIST.search(clause.line)
        return not (is_doubtful or words & _MORE_PLAY or clause.cues - {"another", "retry"})
    # In "Tom leaves, Sam is out" there may be more to enter.
    others = [name for name in clause.tokens if name[0] == "@" and clause.plain(name) not in plain]
    if others and command in ("leave", "concede", "join", "adjust") and "win" not in words:
        return False
    if command == "end" and words & {"win", "lose", "leader", "declare"}:
        return False
    if command in ("new", "rematch", "paid") and len(clause.line.split()) > 3:
        return not (
            words & {"first", "start", "vs", "team", "not"}
            or _SECOND_THOUGHT.search(clause.line)
            or others
        )
    if command in _WITH_DETAILS:
        return words <= {"owed", "here", "back", "first", "go", "turn", "start"} and not others
    if command in (*_EXPLAINED_BY_DENIAL, "end"):
        return words - {"end"} != {"not"} and "yet" not in clause.line
    return not (words <= {"not", "leave", "concede", "end"} and "not" in words) and not (
        _SECOND_THOUGHT.search(clause.line)
    )


def with_aside(plain: str, aside: Sentence) -> str:
    """It is a ruling's reason, and otherwise a comment."""
    text = aside.line.strip("() .!")
    if plain.startswith("adjust ") and "\n" not in plain:
        return f"{plain} {text}"
    if not re.search(r"(?<!\S)[^@\s]", aside.without()):
        return plain
    return f"{plain}, {text}" if " # " in plain else f"{plain} # {text}"
