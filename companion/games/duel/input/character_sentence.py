"""A character in words, such as "Maya is an elf ranger with 3 attack, and knows Dispel"."""

import re
from collections.abc import Iterable, Mapping, Sequence

from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import SMALL_WORDS
from companion.engine.parsing.words import Words
from companion.engine.phrasebook import COUNTS, Sentence
from companion.games.duel.character_form import READY_MADE
from companion.games.duel.entries.builds import read_build, spell_build
from companion.games.duel.party import Party, running_duel
from companion.games.duel.prose.wording import printed_names
from companion.games.duel.rules.build import POINTS
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.text import fold, unaccented

# What other games call them.
_RACES = {"elven": "elf", "elvish": "elf", "dwarven": "dwarf", "orcish": "orc", "ork": "orc"}
_RACES |= {"vampire": "vampyre", "werewolf": "lycan"}
_CLASSES = {"fighter": "warrior", "rogue": "thief", "cleric": "priest", "priestess": "priest"}
_CLASSES |= {"archer": "ranger", "battlemage": "battle-mage", "lich": "lich-lord"}
_OPENING = re.compile(
    r"(?i)^(?:(?:ok|okay|oh|fine|right|so|and|also|then|now|next|up|finally|let['’]?s|please|make|"
    r"give|create|add|new|build|roll|me|an?|character|for|called|named|actually|wait|sorry|oops|"
    r"no|change|switch|before we start)\b[,:]? *)*"
)
_NAME = re.compile(r'"[^"]+"|[^\s,:]+')
_PLAIN = re.compile(r"(?i)(character .*=|(define|respec|fix|insert) )")
_JOINING = re.compile(r"\b(joins?|joining|arrive[sd]|(turn|show)(s|ed) up|is here)\b")
_CALLED = re.compile(r"(?i) (?:called|named) (\w+)")
_PASSED_OVER = re.compile(
    r"(s?he|they|who|it)('?s|'ll|'d)?|'s|is|was|were|will|be|being|has|have|had|got|gets|wants?|"
    r"(go|play|pick|take|know|put|choose|learn|make|change|become|bring|use|stay|keep)s?|"
    r"gonna|just|new|old|usual|own|bringing|using|"
    r"going|goes|playing|taking|knowing|putting|switch(es|ing)?|changing|picked|took|chose|made|"
    r"as|in|into|on|now|instead|tonight|this|time|can|cast|plus|also|too|race|class|spells?|"
    r"stats?|points?|split|character|actually|really|meant|should|been|supposed|says|said|"
    r"all|along|next|match|game|same|from|are|sheet|card|came|comes|back|-|–|—"
)
_STAT = re.compile(
    r"(?:\+?(\d+) (?:points? )?(?:in |into |on |of |to )?)?\b(at(?:tac)?k|att|def(?:en[cs]e)?)\b"
    r"(?(1)|(?: of | is | to | should be |:? | ?= ?)\+?(\d+))"
)
_ALL_POINTS = re.compile(r"\b(all|everything)(( of)? (his|her|their|the))?( 5| points)* ?(?=in|on)")
_SPLIT = re.compile(r"\b(\d) ?(?:[-/]|and) ?(\d)\b")
_HP = re.compile(r"(?i)\b\d+ ?(hp|health|hit points)\b")
# Without one of these, an attack, a spell or a race is more likely part of play.
_OF_A_BUILD = re.compile(
    r"(\b(is|was|be|plays?|playing|as|makes|wants|picks)|'s) (\w+ )?an? |\b(has|have|knows?|"
    r"learns?|sheet|card|stats?|points?|split|spells|switch\w*|changes?|becomes)\b"
)
_MOST_PLAIN_WORDS = 2
_COPYING = re.compile(
    r"(?:'s )?(?:will )?(?:just )?(?:have|has|is|wants|plays?|takes?|uses?|borrows?) "
    r"(?:the same(?: \w+)? as (.+)|(?:over )?(.+)['’]s \w+)"
)
_READY_MADE = re.compile(r"\b(ready|pre)[- ]?(made|gen\w*)\b")
_SWAPPING = re.compile(
    r"\b(?:(?:swap|trade|switch|replace|drop|change)\w* (?:from )?(.+?) (?:for|with|to) "
    r"|instead of (.+))"
)
_CHANGING = re.compile(r"\b(now|learns?|switch\w*|chang\w+|becomes|respecs|swap\w*|trades?)\b")


def character_line(sentence: Sentence, _: str) -> Iterable[str]:
    """A whole character or, for someone who has one, what changes."""
    if _PLAIN.match(sentence.line):  # The refusal of a plain line says best what is wrong.
        return []
    party = sentence.now.extra(Party)
    name, rest = _name_and_rest(sentence, party.rulebook())
    name = _as_seated(sentence, name)
    if copied := _COPYING.fullmatch(rest.strip()):
        model = party.builds.get(sentence.now.roster.lookup(copied[1] or copied[2]) or "")
        is_a_character = model and (
            copied[1] or rest.split()[-1] in ("character", "build", model.race, model.role)
        )
        # During a match, to take over a character is only to roll for it.
        if not (name and model and is_a_character) or running_duel(sentence.now):
            return []
        return [f"character {quoted(name)} {spell_build(model)}"]
    if name and _READY_MADE.search(rest):
        return _ready_made(sentence, name, rest)
    rest, has_hp = _HP.subn(" ", rest)
    build = party.builds.get(sentence.now.roster.lookup(name) or "")
    is_given = not sentence.now.running and "give" in sentence.tokens
    kept = (
        build.spells if build and ("also" in sentence.cues or "learn" in rest or is_given) else ()
    )
    if build and (swapped := _SWAPPING.search(rest)):
        dropped, _ = _taken(swapped[1] or swapped[2], _spell_labels(party.rulebook()))
        kept = tuple(spell for spell in build.spells if spell not in dropped)
        rest = rest.replace(swapped[0], " learns ") if dropped else rest
    race, *parts = _parts(_JOINING.sub(" ", rest), party.rulebook(), kept)
    is_whole = bool(race) and any(part.startswith(("atk=", "def=")) for part in parts)
    is_changed = build is not None and not is_whole
    has_part = race or any("=" in part or part in party.rulebook().classes for part in parts)
    points = [int(part[4:]) for part in parts if part.startswith(("atk=", "def="))]
    is_split = (
        points[1:] and sum(points) == POINTS and (_is_mend(sentence) or _CHANGING.search(rest))
    )
    is_build = is_whole or is_split or is_given or (race and not build) or _OF_A_BUILD.search(rest)
    # A sentence with many other words is about something else.
    has_part = has_part and sum("=" not in part for part in parts) <= _MOST_PLAIN_WORDS
    if not (name and has_part and is_build) or re.search(r"\ban? \d (on|for|to) ", rest):
        return []
    line = _command(sentence, name, " ".join([race, *parts]).strip(), is_changed=is_changed)
    if not line:
        return []
    _check_new(sentence, name, line)
    if has_hp or not sentence.accepts(line):
        _offer(line, sentence, has_hp=bool(has_hp))
    joins = _JOINING.search(rest) and sentence.now.running
    return [f"{line}\njoin {quoted(name)}" if joins else line]


def _as_seated(sentence: Sentence, name: str) -> str:
    """A name that lacks only its accents is not a newcomer's."""
    roster = sentence.now.roster
    named = (roster.name(sentence.player(one)) for one in sentence.tokens if one[0] == "@")
    alike = (one for one in named if unaccented(one) == unaccented(name))
    return name if roster.lookup(name) else next(alike, name)


def _check_new(sentence: Sentence, name: str, line: str) -> None:
    """With a Big Tom at the table, "Tom" may be him or a newcomer."""
    roster = sentence.now.roster
    longer = [one for one in roster.names().values() if fold(name) in fold(one).split()]
    if longer and not roster.lookup(name):
        theirs = line.replace(quoted(name), quoted(longer[0]), 1)
        raise sentence.refusal(f"That could be {longer[0]}, or a newcomer", theirs, line)


def _is_mend(sentence: Sentence) -> bool:
    return sentence.is_mend or "oops" in sentence.cues or "sheet" in sentence.line


def _ready_made(sentence: Sentence, name: str, rest: str) -> list[str]:
    """The one whose race or class is named."""
    builds = [one for one in READY_MADE.values() if {one.race, one.role} & set(rest.split())]
    if len(builds) != 1:
        raise sentence.refusal("Choose a ready-made character", "help character")
    return [f"character {quoted(name)} {spell_build(builds[0])}"]


def _name_and_rest(sentence: Sentence, rulebook: Rulebook) -> tuple[str, str]:
    """The rest is folded. A name has several words only if it is known, or each has a capital."""
    text, lookup = _OPENING.sub("", sentence.line.rstrip(".!")), sentence.now.roster.lookup
    if called := _CALLED.search(text):
        return called[1], fold(text.replace(called[0], ""))
    terms = {*rulebook.races, *rulebook.classes, *_RACES, *_CLASSES}
    name = rest = ""
    for word in _NAME.finditer(text):
        longer = re.sub(r"(?i)['’](s|ll)$", "", text[: word.end()]).strip('"')
        is_word = fold(word[0]) in terms or _PASSED_OVER.fullmatch(fold(word[0]))
        if name and not lookup(longer) and (is_word or not longer.istitle() or "," in longer):
            break
        name, rest = longer, text[word.end() :]
    # In "marcos an elf" the apostrophe is left out.
    if (
        re.match(r" (an? |at|def|stats)", rest)
        and not lookup(name)
        and lookup(name.removesuffix("s"))
    ):
        name = name.removesuffix("s")
    is_name = lookup(name) or not (
        name[:1].isdecimal()
        or fold(name) in terms
        or fold(name) in ("he", "she", "they", "i", "i'm", "im", "my", "mine", "the", "everyone")
    )
    clitic = "'s " if text[len(name) :].startswith(("'s", "’s")) else ""
    return name if is_name else "", clitic + fold(rest).strip()


def _command(sentence: Sentence, name: str, build: str, *, is_changed: bool) -> str:
    now = sentence.now
    duel, player = running_duel(now), now.roster.lookup(name)
    who = sentence.name(player) if player else quoted(name)
    party = now.extra(Party)
    whole = build
    if is_changed and player:
        usage, old = "character NAME BUILD", party.builds[player]
        whole = spell_build(read_build(Words(build), party.rulebook(), usage, old, merge=True))
        if whole == spell_build(old):
            raise sentence.refusal(f"{now.roster.name(player)} has that already")
    if duel and player in duel.fighters:
        if _is_mend(sentence) or not duel.turn:
            return f"fix {who} {build}"
        if _CHANGING.search(fold(sentence.line)):
            return f"respec {who} {build}"
        if "next" not in sentence.tokens:
            lines = f"fix {who} {build}", f"respec {who} {build}"
            if not sentence.accepts(lines[0]):
                return ""
            raise sentence.refusal("A character changes from the start, or from now", *lines)
    return f"character {who} {whole}"


def _offer(line: str, sentence: Sentence, *, has_hp: bool) -> None:
    """Refuse a character that has HP or has no points, with the nearest line that would do."""
    working = next(filter(sentence.accepts, (line, f"{line} atk=3")), "")
    cause = f"Say how the {POINTS} points are split between attack and defence"
    if has_hp:
        cause = "HP belongs to the match, as in: new duel Ann Bob hp=30"
    if working or has_hp:
        raise sentence.refusal(cause, working or line)


def _taken(text: str, labels: Mapping[str, str]) -> tuple[list[str], str]:
    """The ids whose labels are in `text`, the longest label first, and what is left of it."""
    found = []
    for label in sorted((one for one in labels if fold(one) in text), key=len, reverse=True):
        text, times = re.subn(rf"(?<![\w-]){re.escape(fold(label))}(?![\w'-])", " ", text)
        found += [labels[label]] * times
    return found, text


def _labels(things: Mapping[str, object], others: Mapping[str, str]) -> dict[str, str]:
    return {**others, **{id.replace("-", " "): id for id in things}, **{id: id for id in things}}


def _spell_labels(rulebook: Rulebook) -> dict[str, str]:
    return _labels(rulebook.spells, printed_names(rulebook.spells) | {"fireball": "flameburst"})


def _parts(text: str, rulebook: Rulebook, kept_spells: Sequence[str]) -> list[str]:
    """The race or nothing, and the other words of a `character` line, which refuses any unknown."""
    for number, word in enumerate(COUNTS[: POINTS + 1]):
        text = re.sub(rf"\b{word}\b", str(number), text)
    text = re.sub(r",? not (an? )?\w+$", "", text)
    text = re.sub(r"\boffen[cs]e\b", "attack", text)
    text = re.sub(r"\bno spells\b", " ", _ALL_POINTS.sub(f"{POINTS} ", text.replace("’", "'")))
    text = re.sub(r"\b(the )?(rest|others?|remainder) (in|on|into) (at|def)\w+", " ", text)
    text = re.sub(r"\b(nothing|none|no) (in |on )?(?=at|def)", "0 ", text)
    stats = [
        f"{'atk' if stat[2][0] == 'a' else 'def'}={stat[1] or stat[3]}"
        for stat in _STAT.finditer(text)
    ]
    text = _STAT.sub(" ", text)
    if not stats and (split := _SPLIT.search(text)):
        stats, text = [f"atk={split[1]}", f"def={split[2]}"], text.replace(split[0], " ")
    races, text = _taken(text, _labels(rulebook.races, _RACES))
    roles, text = _taken(text, _labels(rulebook.classes, _CLASSES))
    spells, text = _taken(text, _spell_labels(rulebook))
    known = (
        [f"spells={','.join(id for id in rulebook.spells if id in (*spells, *kept_spells))}"]
        if spells
        else []
    )
    words = filter(None, re.split(r"[\s,;.:()]+|spells=", text))
    others = [
        word for word in words if word not in SMALL_WORDS and not _PASSED_OVER.fullmatch(word)
    ]
    if not races:  # An unknown word is then refused as a race.
        return ["", *others, *roles, *stats, *known]
    return [*races, *roles, *others, *stats, *known]
