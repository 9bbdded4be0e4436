"""Tells a clause that only comments, as in "Theo is getting the pizza, skip him", from the rest.

An aside has no figure and asks for nothing, so its words need not be known. The plain line quotes
it, and so shows what was left out.
"""

import re

from companion.engine.dialect import dialect_of
from companion.engine.phrasebook import Sentence
from companion.engine.rules.question import PASS
from companion.language.syntax import syntaxes

_FIGURE = re.compile(r"(?<!\S)[-+#d]?\d|&")
# With one of these, what is said beside it may not have happened.
UNREAL = re.compile(
    r"(?i)\b(if|unless|suppos\w+|imagine|pretend\w*|hypothetical\w*|example|test|practice|would|"
    r"could|might|maybe|perhaps|probably|possibly|hop\w+|wish|dream\w*|bet|predict\w*|claims?|"
    r"need\w*|guess\w*|jk|kidding|jok\w+|almost|nearly|"
    r"(previous|original|wrong|mistaken|accidental|alleged)ly)\b"
)
_ANOTHER_DAY = re.compile(r"(?i)\b(tomorrow|yesterday|week)\b")
# One who goes on an errand will be back.
_ERRAND = re.compile(
    r"(?i)\b(loo|toilet|bathroom|restroom|kitchen|smoke|break|while|bit|moment|sec|"
    r"(to|for) (a |an |the |some )?(make|fetch|grab|answer|drink|tea|coffee|beer|snack))\b"
)
# With one of these, it may take back or put off what went before it.
_SECOND_THOUGHT = re.compile(
    r"(?i)\b(but|(al)?though|except|yet|only|earlier|before|after|again|later|soon|minutes?|"
    r"void|foul|invalid|illegal|disallowed|counts?|floor|table)\b"
)
# It may be about the typing, and so a hint that the roll beside it is a correction.
THE_TYPIST = re.compile(r"(?i)\b(i|my|me)\b")
# Each of these may ask for an entry of its own.
_ACTIONS = {"join", "leave", "home", "concede", "absent", "replace", "skip", "swap", "end"}
_ACTIONS |= {"undo", "redo", "remove", "scrap", "fix", "drop", "add", "dock", "adjust", "rename"}
_ACTIONS |= {"declare", "left", "pot", "total"}
# The actions that only restate a command, or give its reason.
_RESTATING = {
    **dict.fromkeys(("leave", "join"), "home"),
    **dict.fromkeys(("concede", "end"), "leave home"),
}
_DENIALS = {"no", "not", "decline"}
# After a roll, these tell of more play, or that the roll does not stand.
_MORE_PLAY = {"reason", "reroll", "was", "use", "pick", "give", "pay", "pass", "forgot", "more"}
_MORE_PLAY |= {"plus", "enough"}
# What may not follow each command. One that is not listed takes no aside after it, since more
# words are more likely its details.
_BARRED_AFTER = {
    "end": "win lose leader",
    **dict.fromkeys(("turn", "skip", "undo", "redo", "drop", "fix", "forgot", "adjust"), ""),
    **dict.fromkeys(("leave", "concede"), "not back join away get"),
    **dict.fromkeys(("swap", "paid"), "not"),
    **dict.fromkeys(("new", "rematch"), "not first start vs team"),
}
# These may be explained by anything, even by "he'll be back later" or "it was Sam's".
_WITH_ANY_REASON = ("turn", "skip", "undo", "drop", "fix", "forgot", "end")


def has_figures(clause: Sentence) -> bool:
    """Whether it has a number, a die or an ability."""
    return _FIGURE.search(clause.without()) is not None


def has_another_person(clause: Sentence) -> bool:
    """Whether it may bring in someone who is not a player, as "Hank's sister Bea" does."""
    unknown = [clause.player(token) for token in clause.tokens[1:] if token[0] == "?"]
    owned = re.findall(r"['’]s (\w+)(?<!ing) ", clause.line)
    return any(word.istitle() or word in owned for word in unknown)


def is_aside(clause: Sentence, plain: str, *, leads: bool) -> bool:
    """Whether `plain` stands without the clause, which comes after it unless it `leads`."""
    # Of several lines, one with dice is the most easily put in doubt.
    plain = min(plain.splitlines(), key=lambda line: command_of(line, clause))
    command = command_of(plain, clause)
    words = {word for word in clause.without("for").split() if word[0] != "@"}
    words -= {
        command,
        *_RESTATING.get(command, "").split(),
        *(f"&{word}" for word in plain.split()),
    }
    if leads or "thing" in words:  # One who "is back" may have a seat, and pizza needs none.
        words -= {"join"}
    if re.search(r"(?i)\bgot\b", clause.line):  # One who "has got a train" is on no errand.
        words -= {"get"}
    abilities = {word for word in words if word[0] == "&" or word == "react"}
    if (
        abilities
        and not leads
        and (command in ("adjust", "undo") or (words & _DENIALS and not command))
    ):
        words -= abilities | _DENIALS | {"use"}  # As in "Joe blocks 4, and doesn't ward".
        if not words:
            return True
    if words & _ACTIONS or any(map(_FIGURE.match, words)) or UNREAL.search(clause.line):
        return False
    if (_ERRAND if command in ("leave", "concede") else _ANOTHER_DAY).search(clause.line):
        return command == "end"
    if leads:
        return _may_lead(clause, plain, command)
    unknown = [clause.player(word) for word in words if word[0] == "?"]
    # One word, or one with a capital, may be a pick or an ability that is misspelt.
    is_lone = " " not in clause.line and command not in ("leave", "concede", "skip", "end")
    if unknown and (is_lone or any(map(str.istitle, unknown))) and command != "undo":
        return False
    return _may_follow(clause, plain, words) if command else _may_follow_play(clause, plain, words)


def command_of(line: str, sentence: Sentence) -> str:
    """The command that a plain line begins with, or nothing if it is answers."""
    word = line.split()[0]
    return word if word in syntaxes(sentence.now) else ""


def _may_lead(clause: Sentence, plain: str, command: str) -> bool:
    """An unknown word that stands alone or first may be a name, new or misspelt."""
    unknown = [clause.player(token) for token in clause.tokens if token[0] == "?"]
    is_first = clause.line.startswith(tuple(unknown))
    is_whose = command or ":" in plain or "oops" in clause.cues
    if is_first and (" " not in clause.line or not is_whose) and command != "end":
        return False
    if command == "fix" and {"miss", "forgot"} & set(clause.tokens):  # It was never entered.
        return False
    is_typing = THE_TYPIST.search(clause.line) and "oops" not in clause.cues
    return bool(command) or not (is_typing or _is_a_part(clause) or may_be_an_offer(clause, plain))


def _is_a_part(clause: Sentence) -> bool:
    """Whether it may give a player's part in the turn, as "Dev is attacking" and "not Hank" do."""
    own = dialect_of(clause.now).phrasebook.vocabulary
    words = set(clause.tokens) & {*own, "first", "turn", "want", "not"}
    return bool(words) and "@" in clause.without()


def may_be_an_offer(clause: Sentence, plain: str) -> bool:
    """In "Priya dispells, 3" the unknown word may be the ability that the 3 is for."""
    question, is_bare = clause.question, re.match(r"([^:]*: )?\d", plain)
    has_offers = question is not None and question.dice and question.offers
    return bool(has_offers and is_bare and "?" in clause.without() and "retry" not in clause.cues)


def _may_follow_play(clause: Sentence, plain: str, words: set[str]) -> bool:
    # "Nah, not worth it" declines twice, but "a 7, or not" takes the roll back.
    barred = _MORE_PLAY if plain.split()[-1] in (PASS, "no") else _MORE_PLAY | _DENIALS
    if _is_a_part(clause) or ("@" in clause.without() and (not words or words & {"roll", "go"})):
        return False
    then = clause.after(plain)
    if "@" in clause.without() and then and then.running and not then.latest.question.dice:
        return False  # The name may be the pick that is then asked for.
    is_doubtful = _SECOND_THOUGHT.search(clause.line) or THE_TYPIST.search(clause.line)
    return not (is_doubtful or words & barred or clause.cues - {"another", "retry"})


def _may_follow(clause: Sentence, plain: str, words: set[str]) -> bool:
    command = plain.split()[0]
    names = [token for token in clause.tokens if token[0] == "@"]
    others = [clause.player(name) for name in names if clause.plain(name) not in plain]
    if not words:  # "Sam too" asks for the same again, unless he is the one now asked.
        then = clause.after(plain)
        is_asked = then and then.running and others == [then.latest.question.player]
        return not others or bool(
            is_asked and command in ("skip", "undo") and "also" not in clause.cues
        )
    barred = _BARRED_AFTER.get(command)
    if barred is None or words.intersection(barred.split()) or words == {"not"}:
        return False
    if command in _WITH_ANY_REASON:
        return True
    # In "Tom leaves, Sam is out" there may be more to enter.
    is_about_others = others and "win" not in words
    return not (is_about_others or (command != "adjust" and _SECOND_THOUGHT.search(clause.line)))


def with_aside(plain: str, aside: Sentence) -> str:
    """It is a ruling's reason, and otherwise a comment."""
    text = aside.line.strip("() .!")
    if plain.startswith("adjust ") and "\n" not in plain:
        return f"{plain} {text}"
    if not re.search(r"(?<!\S)[^@\s]", aside.without()):
        return plain
    return f"{plain}, {text}" if " # " in plain else f"{plain} # {text}"
