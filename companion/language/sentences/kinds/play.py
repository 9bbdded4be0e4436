"""Sentences of play, such as "Marta casts flameburst and rolls 2", as lines of answers."""

import re
from collections.abc import Iterable

from companion.engine.dialect import dialect_of
from companion.engine.phrasebook import NUMBER, Sentence, Substitution, compiled
from companion.engine.rules.sides import members_of
from companion.language.sentences.asides import UNREAL

# In "Sam 4, me 2" the second die is not Sam's, so the clauses are read one by one.
_THEN_MINE = re.compile(r"(?i)\d[, ]+(and |then )?(i|me|my) \D*\d")
WE_MISSED = re.compile(r"(?i)\b(we|i) (skipped|missed|forgot)\b|\bgot (skipped|missed),")
_ANSWER = re.compile(rf"[@=]\d+|{NUMBER}|\d?d\d+|&\S+|pass|yes|no|left|right|next|unrolled|-")


def _declining(sentence: Sentence, name: str = "") -> str:
    question = sentence.question
    if "oops" in sentence.cues:  # "Wait, no" answers nothing.
        return "remark"
    return f"{name} no" if question and "no" in question.offers else f"{name} pass"


def _several(times: str, plural: str) -> str | None:
    return " ".join([plural[:-1]] * int(times)) if times in ("2", "3", "4") else None


def _in_order(sentence: Sentence, names: str, faces: str) -> str | None:
    """As in "Sam and Priya roll 4 and 6"."""
    if len(names.split()) != len(faces.split()) or " " not in names:
        return None
    return " ".join(map(" ".join, zip(names.split(), faces.split(), strict=True)))


def _all_alike(sentence: Sentence, names: str, face: str) -> str | None:
    """As in "they both rolled a 4", where two are playing or two are named."""
    face = face.removesuffix("s")
    if names:
        return " ".join(f"{name} {face}" for name in names.split())
    is_two = sentence.question and len(sentence.now.latest.game.players()) == 2
    return f"{face} {face}" if is_two and sentence.asks("initiative") else None


def _afresh(sentence: Sentence, name: str, later: str, face: str) -> str | None:
    """A re-roll that no rule offers is simply the roll."""
    return None if sentence.asks("reroll") else f"{name or later} roll {face}"


def _rolled_again(sentence: Sentence, first: str, second: str) -> str | None:
    """A die that left the table is rolled again: for the whole roll, or for the rest of it."""
    wanted = len(sentence.question.dice) if sentence.question else 0
    good, new = (re.findall(r"10|\d" if wanted > 1 else r"\d+", run) for run in (first, second))
    if wanted == 1 and "reason" not in sentence.tokens:  # It may be a re-roll that the rules give.
        return None
    if len(new) == wanted:
        return second
    return " ".join([*good, *new]) if len(good + new) == wanted else None


def _another(sentence: Sentence, name: str, face: str) -> str | None:
    return f"{name} {face}" if re.search(r"(?i)\banother\b", sentence.line) else None


def _also_rolled(sentence: Sentence, before: str, number: str) -> str | None:
    """As in "Sheerwind, and nails the 4" or "then the 7", but not "gives Sam the 1"."""
    is_next = before[0] == "&" or re.search(rf"(?i)\bthen the {number[1:]}\b", sentence.line)
    return f"{before} {number[1:]}" if is_next else None


def _adverb(sentence: Sentence, word: str) -> str | None:
    typed = sentence.player(word)
    return "" if re.fullmatch("[a-z]{4,}ly", typed) and not UNREAL.search(typed) else None


def _is_verb(sentence: Sentence, word: str) -> bool:
    """Whether an unknown word looks like something that a player does, and is in no doubt."""
    typed = re.escape(sentence.player(word))
    has_form = re.search(rf"\bto {typed}\b|\b{typed}\b((?<=s)|(?<=ed))", sentence.line)
    return bool(has_form) and typed.islower() and not UNREAL.search(sentence.line)


def _verb_of_a_roll(sentence: Sentence, name: str, word: str, face: str) -> str | None:
    """As in "Sam wallops him with a 9". Where anything is on offer, the verb may be about that."""
    question = sentence.question
    is_asked = question and question.player == sentence.player(name) and not question.offers
    is_with = re.search(rf"(?i)\bwith (an? )?{re.escape(face)}\b", sentence.line)
    return f"{name} {face}" if is_asked and is_with and _is_verb(sentence, word) else None


def _verb_of_use(sentence: Sentence, word: str, term: str, face: str) -> str | None:
    """As in "Tom smites them with Divine Judgment, 3" or "powers up Tension Raise, 3"."""
    typed = re.escape(sentence.player(word))
    # A verb by itself may be one such as "forgoes".
    is_use = re.search(rf"\b{typed} (up|out|(\w+ ){{0,2}}with)\b|\btries to {typed}", sentence.line)
    return f"{term} {face}" if is_use and _is_verb(sentence, word) else None


def _object(sentence: Sentence, term: str, word: str, face: str) -> str | None:
    """As in "Mara summons skeletons with a 2"."""
    typed = sentence.player(word)
    is_object = typed.islower() and re.search(
        rf"\w[a-z]s (\w+ )?{re.escape(typed)}( with| \(|( instead)?,)", sentence.line
    )
    return f"{term} {face}" if is_object and not UNREAL.search(typed) else None


def _named_last(sentence: Sentence, rest: str) -> str | None:
    """As in "4 for Sam, 6 for Priya", where every name follows its dice."""
    pairs = re.findall(r"(?<!\S)([^@]+?) (?:for|from) (@\d+)(?: |$)", rest)
    moved = " ".join(f"{name} {dice}" for dice, name in pairs)
    return moved if len(moved.split()) + len(pairs) == len(rest.split()) else None


def _rolled_for(sentence: Sentence, _: str, faces: str, name: str) -> str | None:
    """As in "Hugo rolls 7 for Gail", whose dice are asked for."""
    question = sentence.question
    is_theirs = question and question.dice and question.player == sentence.player(name)
    is_remark = ", for" in " ".join(sentence.tokens)  # As in "a 1, lucky for Joe".
    return f"{name} {faces}" if is_theirs and not is_remark else None


def _labelled(sentence: Sentence, faces: str, label: str) -> str:
    """In "12 on the d20 and 3 4 5 2 on the d6s" a label takes only as many faces as it names."""
    *earlier, last = faces.split()
    is_one = label[0] == "&" or label[0] == "d"
    return " ".join([*earlier, label, last]) if is_one and earlier else f"{label} {faces}"


_COUNTED = (
    Substitution("double for? PLURAL", lambda _, face: _several("2", face)),
    Substitution("triple|all PLURAL", lambda _, face: _several("3", face)),
    Substitution("N PLURAL", lambda _, times, face: _several(times, face)),
    Substitution("double N", "{0} {0}"),
    Substitution("triple N", "{0} {0} {0}"),
)
# Before the game's own, in this order.
_FIRST = (
    # In "11, and the sixes come up 4 3 5 2" they are the d6s.
    Substitution("4s|6s roll N N", "{0} {1}"),
    Substitution("DIE 4s|6s N N", "{0} {1} {2}"),
    *_COUNTED,
    Substitution("get", "roll"),
    Substitution("UNKNOWN", _adverb),
    Substitution("UNKNOWN back|up|out|in|off|down? TERM roll? N", _verb_of_use),
    Substitution("^ NAME UNKNOWN back|in? N $", _verb_of_a_roll),
    Substitution("TERM UNKNOWN N", _object),
    Substitution("NAME? proxy OLD?", lambda _, __, face: face.lstrip("#")),
    Substitution("0 10|#10", "10"),
    Substitution("same N|OLD", lambda _, number: number.lstrip("#")),
    Substitution("N|TERM OLD", _also_rolled),
    Substitution("first|second|third? roll|DIE? reason reason?", "reason"),
    Substitution("reason roll reroll", "reason reroll"),
    Substitution("FACES N on reroll $", "{0} {1}"),
    Substitution("reason on|at N NAME? reroll", "{0} reason reroll"),
    Substitution("reason NAME? roll? again", "reason reroll"),
    Substitution(
        "FACES reason? NAME? reroll for|roll|to? FACES", lambda s, a, _, b: _rolled_again(s, a, b)
    ),
    Substitution("^ NAME? roll? reason? NAME? reroll for|to? roll? N", _afresh),
    Substitution("^ reroll|again", "", at="initiative"),
    Substitution("NAMES? both|each roll? N|PLURAL $", _all_alike, at="initiative"),
    Substitution("^ both NAMES roll N $", _all_alike, at="initiative"),
    Substitution("roll roll", "roll"),
    Substitution("^ back|over|on to NAME", "{0}"),
    Substitution("^ up? next up? NAME", "{0}"),
    Substitution("^ NAME again $", "{0}"),
    Substitution("^ NAME first go|turn N", "{0} {1}"),
    Substitution("^ NAME turn|up|go|next first|next? -? roll|use|N|TERM", "{0} {1}"),
    Substitution("^ NAME? first NAME? roll|use|TERM", "{0} {1} {2}"),
    Substitution("^ N for|on NAME TERM|DIE", "{1} {0} for {2}"),
    Substitution("^ N for|on NAME WORD $", "{1} {0} for {2}"),
    Substitution("after roll|TERM", "{0}"),
    Substitution("N again N", "{0} {1}"),
    Substitution("^ NAME? roll? again N $", _another),
    Substitution("^ NAME roll again", "{0} roll"),
    Substitution("^ NAME roll for NAME", "{1}"),
    Substitution("roll for team", "roll"),
    Substitution("^ NAME roll FACES for NAME $", _rolled_for),
    Substitution("^ NAME back roll", "{0} roll"),
    Substitution("roll OLD", lambda _, number: f"roll {number[1:]}"),
    Substitution("TERM again", "{0}"),
    Substitution("plus TERM", "{0}"),
    Substitution("plus N for|from|on TERM", "{0} for {1}"),
    Substitution("N from TERM", "{0} for {1}"),
    Substitution("N on 4s|6s $", "{0}"),
    Substitution("use? call|in|want TERM", "{0}"),
    Substitution("NAMES roll FACES", _in_order),
    # What came of the dice, and who is next.
    Substitution("N NAME? take|lose|for? N damage $", "{0}"),
    Substitution("N NAME? lose N hp $", "{0}"),
    Substitution("N NAME? take? no damage $", "{0}"),
    Substitution("N NAME? turn|up|next|out|win $", "{0}"),
    Substitution("N NAME? dead $", "{0}"),
    Substitution("N again for NAME", "{0} for {1}"),
    Substitution("^ REST $", _named_last),
)
# After them.
_LAST = (
    Substitution("^ NAME? roll? N on? DIE $", "{0} {2} {1}"),
    Substitution("^ NAME? roll N on|for? TERM $", "{0} {2} {1}"),
    Substitution("FACES on|for DIE|TERM", _labelled),
    # Several dice of one size are one roll, which needs no label.
    Substitution(r"[02-9]d\d+ roll? N N", "{0} {1}"),
    Substitution(r"[02-9]d\d+ roll? N", lambda _, faces: faces if faces[2:] else None),
    Substitution("^ NAME? decline|no|nothing from? NAME? $", lambda s, a, b: _declining(s, a or b)),
    Substitution("^ no NAME? decline $", _declining),
    Substitution("^ yes NAME? use? TERM|yes", lambda _, name, term: f"{name} {term}"),
    Substitution("^ no NAME? pass", "{0} pass"),
    Substitution("use TERM", "{0}"),
    Substitution("roll|pick|on|for", ""),
)


def with_dice_counted(tokens: str, sentence: Sentence) -> str:
    """With "two fours" as 4 4, and so on."""
    for substitution in _COUNTED:
        tokens = substitution.made_in(tokens, sentence)
    return tokens


def answers(sentence: Sentence, tokens: str) -> Iterable[str]:
    """The lines of answers that `tokens` could be. There are none if any is left unexplained."""
    phrasebook = dialect_of(sentence.now).phrasebook
    rest = "".join(f"{token} " for token in tokens.split())
    for substitution in (*_FIRST, *phrasebook.substitutions, *_LAST):
        rest = substitution.made_in(rest, sentence)
    words = rest.split()
    if not words or words[-1][0] == "@":
        return []
    if not all(map(_ANSWER.fullmatch, words)):
        return []
    line = " ".join(sentence.plain(word) + (":" if word[0] == "@" else "") for word in words)
    return phrasebook.play_readings(sentence, line)


def play(sentence: Sentence, *_: str) -> Iterable[str]:
    """The whole sentence as answers. "No, he doesn't" may have nothing left but its cue."""
    if {"actually", "ruling"} & sentence.cues and compiled("N").search(sentence.without()):
        return []
    if "@" in sentence.without() and _THEN_MINE.search(sentence.line):
        return []
    return answers(sentence, sentence.without() or ("no" if "no" in sentence.cues else ""))


def _moves_on(sentence: Sentence, reading: str) -> bool:
    """Whether the `turn` that a reading ends with is accepted, and gives someone else the turn."""
    tables = map(sentence.after, (reading, reading.rpartition("\n")[0]))
    due = [
        now.latest.game.side_in_turn()
        for now in tables
        if now and now.number == sentence.now.number
    ]
    return len(set(due)) == 2


def turn_with_dice(sentence: Sentence, _: str) -> Iterable[str]:
    """`turn Priya 432`, "Priya's turn, she rolls 432", or "Priya rolled 432 out of turn"."""
    tokens, question = sentence.without("take miss back join want to"), sentence.question
    forms = map(compiled, ("turn NAME REST", "NAME turn|go REST", "NAME go|roll? first|next REST"))
    if is_missed := WE_MISSED.search(sentence.line):
        tokens = compiled("^ skip|forgot? NAME get? skip|turn|go?").sub(r"turn \1 ", tokens)
    is_early = "early" in sentence.cues or "before" in sentence.tokens
    found = given = next(filter(None, (form.fullmatch(tokens) for form in forms)), None)
    if is_early and (not given or re.search("before|not", given[2])):
        tokens = compiled("^ NAME turn|go NAME").sub(r"\2 ", tokens)
        tokens = compiled("before|not NAME?").sub("", tokens)
        found, given = compiled("NAME go? again? REST").fullmatch(tokens), None
    if not (found and question):
        return []
    if sentence.player(found[1]) == question.player:
        return answers(sentence, f"{found[1]} {found[2]}") if is_missed else []
    name, dice = sentence.plain(found[1]), dialect_of(sentence.now).phrasebook.early_dice
    rest = compiled("^ first|next").sub("", f"{found[2]} ")
    lines = list(answers(sentence, f"{found[1]} {rest}"))
    turns = list(filter(sentence.accepts, (f"turn {name}\n{line}" for line in lines)))
    if given and (is_missed or "take" in sentence.tokens):  # Play then returns to where it was.
        due = members_of(sentence.now.latest.game.side_in_turn())[0]
        back = (f"{reading}\nturn {sentence.name(due)}" for reading in turns if due)
        return [one for one in back if _moves_on(sentence, one)] or turns
    if given and ("turn" in sentence.tokens or (turns and "go" in sentence.tokens)):
        return turns
    # A die that was only rolled early is held, and the order of play stands.
    bare = compiled("roll? get? N").fullmatch(rest) if dice else None
    early = [f"{name}: d{sides} {bare[1]}" for sides in dice] if bare else lines
    held = list(filter(sentence.accepts, early))
    is_ally = sentence.player(found[1]) in members_of(sentence.now.latest.game.side_in_turn())
    # A bare face of the other side's may be either.
    return [*held, *turns] if bare and not is_ally else held or turns
