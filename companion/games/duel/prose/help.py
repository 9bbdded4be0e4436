"""Explains races, classes and abilities, from the declarations that the rules use."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from companion.engine.display.document import Block, Bullets, Grid, Heading, Paragraph
from companion.engine.display.styled import Prose, strong
from companion.engine.replay.snapshot import Snapshot
from companion.engine.replay.spec import Topic
from companion.games.duel import bosses
from companion.games.duel.character_form import READY_MADE
from companion.games.duel.entries.builds import spell_build
from companion.games.duel.party import Party, running_duel
from companion.games.duel.prose.homebrew_text import define_line, definition_of
from companion.games.duel.prose.wording import (
    SKILLED_MAGE,
    USUAL_OPTIONS,
    ability_help,
    printed_names,
    race_help,
)
from companion.games.duel.rules.content.ability import Ability
from companion.games.duel.rules.content.classes import CharacterClass
from companion.games.duel.rules.content.definitions import EFFECTS
from companion.games.duel.rules.content.homebrew import TAKES
from companion.games.duel.rules.content.races import Race
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.games.duel.rules.options import DuelOptions
from companion.games.duel.rules.turn.state import BROUGHT_BY, CONCEALED
from companion.text import fold

T = TypeVar("T")

_EXAMPLES = (
    "define spell frostbite when=attack die=6 needs=4 bonus=5",
    "define skill venom when=attack die=4 poison=roll turns=3",
    "define class druid skills=venom,volley",
    "define race gnome atk=-1 def=+2",
)
# What each key of a definition is for.
KEY_HELP = {
    "when": "When an ability is used",
    "die": "The dice that it rolls, if any",
    "needs": "When it works",
    "uses": "How often a character may try it in a match",
    "cost": "HP that its side pays first",
    "wait": "The turns that it sits out after it works. It is ready on the next",
    "gain": "HP that its side gains",
    "damage": "HP that the foe loses at once, whatever their defence",
    "bonus": "What it adds to the blow, when attacking",
    "guard": "What it adds to the defence, when defending",
    "regen": "HP that its side gains as each of its next turns ends",
    "poison": "HP that the foe loses as each of their next turns ends",
    "atk": "A change to Atk: a race's for good, an ability's for some turns",
    "def": "A change to Def: a race's for good, an ability's for some turns",
    "foe-atk": "A change to the foe's Atk, for some turns",
    "foe-def": "A change to the foe's Def, for some turns",
    "stun": "Whether the foe loses their next attacks",
    "turns": "How long regen, poison, a stun and changes to Atk and Def last",
    "skills": "The skills of a class or a race",
    "spells": "Whether a class knows every spell",
    "class": "Whether a race has a class",
}
_HANDICAP = "points=N on a character, from 1 to 20, is a handicap: Atk and Def share that many."
_TERMS = {
    "points": _HANDICAP,
    "handicap": _HANDICAP,
    "initiative": "Who starts. Everyone rolls a d6, and the highest takes the first turn.",
    "pass": "Declines a reaction, a spell or a re-roll, where it is on offer.",
    "resting": "A Priest who healed sits out their next turn, and may use no ability until then.",
    "skilled-mage": SKILLED_MAGE,
    "ready": "“Ready in 2 turns” counts that player's turns alone, skipped ones too.",
    "atk": "Multiplies the attacker's d10.",
    "def": "Multiplies the defender's d8, which comes off the blow.",
}


def _rulebook(snapshot: Snapshot) -> Rulebook:
    """Things as the running match plays them, and any that have been defined since it began."""
    duel, latest = running_duel(snapshot), snapshot.extra(Party).rulebook()
    if duel is None or duel.rulebook is latest:
        return latest
    own = duel.rulebook
    return Rulebook(
        (latest.races | own.races).values(),
        (latest.classes | own.classes).values(),
        (latest.abilities | own.abilities).values(),
    )


def _words(things: Mapping[str, Ability | Race]) -> dict[str, str]:
    return {"-".join(fold(name).split()): id for name, id in printed_names(things).items()}


def topics(snapshot: Snapshot) -> Iterator[Topic]:
    rulebook, playing = _rulebook(snapshot), snapshot.info.setup.options if snapshot.info else None
    options = playing if isinstance(playing, DuelOptions) else USUAL_OPTIONS
    for word, id in _words(rulebook.races).items():
        race = rulebook.races[id]
        yield word, partial(_race_page, race, rulebook)
    for id, role in rulebook.classes.items():
        yield id, partial(_class_page, role, rulebook, options)
    for word, id in {
        **_words(rulebook.abilities),
        **BROUGHT_BY,
        "hidden": BROUGHT_BY[CONCEALED],
    }.items():
        yield word, partial(_ability_page, rulebook.abilities[id], rulebook, options)
    yield "races", partial(_list_page, "Races", rulebook.races, race_help)
    yield "classes", partial(_list_page, "Classes", rulebook.classes, _skills_of)
    yield (
        "spells",
        partial(_list_page, "Spells", rulebook.spells, partial(ability_help, options=options)),
    )
    yield "character", _ready_made_page
    yield "homebrew", _homebrew_page
    yield "boss", bosses.help_page
    for word, text in _TERMS.items():
        yield word, partial(_page, word, text)


def vocabulary(snapshot: Snapshot) -> dict[str, list[str]]:
    rulebook = _rulebook(snapshot)
    return {
        "Races": list(rulebook.races),
        "Classes": list(rulebook.classes),
        "Spells": list(rulebook.spells),
        "Skills": sorted(id for id in rulebook.abilities if id not in rulebook.spells),
        "Terms": list(dict.fromkeys((*BROUGHT_BY, *_TERMS, "homebrew", "boss"))),
    }


def _page(title: str, text: str) -> list[Block]:
    return [Heading(title), Paragraph(text)]


def _list_page(title: str, things: Mapping[str, T], about: Callable[[T], str]) -> list[Block]:
    return [Heading(title), Grid(("", ""), [(id, about(one)) for id, one in things.items()])]


def _skills_of(role: CharacterClass) -> str:
    return ", ".join([*role.skills, *["every spell"] * role.all_spells])


def _ready_made_page() -> list[Block]:
    rows = [strong(spell_build(build)) + f": {gist}" for gist, build in READY_MADE.items()]
    return [
        Paragraph("These are ready-made. Type one after the name:"),
        Bullets(rows),
        Paragraph("help races, help classes and help spells list the choices."),
    ]


def _to_copy(id: str, rulebook: Rulebook) -> list[Block]:
    definition = definition_of(id, rulebook)
    if definition is None:
        return []
    return [
        Paragraph("To make your own version, type this line with your changes:"),
        Paragraph(strong(define_line(definition))),
    ]


def _race_page(race: Race, rulebook: Rulebook) -> list[Block]:
    return _page(race.name, f"A race: {race_help(race)}.") + _to_copy(race.id, rulebook)


def _homebrew_page() -> list[Block]:
    keys = [
        (f"{key}=", f"{does}. It takes {TAKES[key]}" if key not in EFFECTS else does)
        for key, does in KEY_HELP.items()
    ]
    return [
        Heading("Homebrew"),
        Paragraph(
            "A define line adds a race, class, spell or skill for later matches, or replaces a "
            "published one. On the screen, define alone opens a form for it, and balance tells "
            "how strong something is."
        ),
        Bullets([strong(line) for line in _EXAMPLES]),
        Grid(("", ""), keys),
        Paragraph(f"An amount is {TAKES['gain']}. All but cost need the roll to work."),
    ]


def _ability_page(ability: Ability, rulebook: Rulebook, options: DuelOptions) -> list[Block]:
    owner = next((role.name for role in rulebook.classes.values() if ability.id in role.skills), "")
    kind = "Spell" if ability.spell else f"{owner} skill" if owner else "Skill"
    title = ability.name
    if fold(title) != ability.id.replace("-", " "):
        title += f" ({ability.id})"
    page = _page(title, f"{kind}: {ability_help(ability, options)}")
    return page + _to_copy(ability.id, rulebook)


def _class_page(role: CharacterClass, rulebook: Rulebook, options: DuelOptions) -> list[Block]:
    items: list[Prose] = [
        strong(id) + f": {ability_help(rulebook.abilities[id], options)}" for id in role.skills
    ]
    if role.skilled_mage:
        items.append(strong("Skilled Mage") + f": {SKILLED_MAGE}")
    if role.all_spells:
        items.append("Knows every spell.")
    return [
        Heading(role.name),
        Bullets(items or ["It has no skills."]),
        *_to_copy(role.id, rulebook),
    ]
