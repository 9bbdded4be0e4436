"""Explains a word as the current match plays it, from the declarations that the rules use."""

from collections.abc import Callable, Mapping
from functools import partial

from companion.language.commands import COMMANDS, Usage
from companion.language.words import Unexpected, find, suggestion
from companion.projection.play import Frame
from companion.rules.duel.ability import ATTACK, Ability, CharacterClass
from companion.rules.duel.build import ABILITIES
from companion.rules.duel.classes import CLASSES
from companion.rules.duel.options import STARTING_HP, DuelOptions
from companion.rules.duel.races import RACE_NEEDS, RACES, SPELLINGS, Race
from companion.rules.duel.spells import SPELLS
from companion.rules.duel.state import BROUGHT_BY
from companion.rules.games import GAMES, GameKind
from companion.rules.options import Option
from companion.story.document import Block, Bullets, Grid, Heading, Paragraph
from companion.story.line import stressed
from companion.story.wording import moments, needs_text, throws_name
from companion.text import clip, signed

SKILLED_MAGE = "May roll a spell's d4 again if it failed, or if Flameburst showed under 4."
USUAL_DUEL = DuelOptions(STARTING_HP["duel"])
_TERMS = {
    "pass": "Declines a reaction, a spell or a re-roll, where it is on offer.",
    "resting": "A Priest who healed sits out their next turn, and may use no ability until then.",
    "skilled-mage": SKILLED_MAGE,
    "net": "In the Well: the pots that a player has won, less the chips that they have paid.",
    "own-turn": "Each side counts its own turns, skipped ones too. Waits are counted in these.",
    "atk": "Multiplies the attacker's d10.",
    "def": "Multiplies the defender's d8, which comes off the blow.",
}


def race_help(race: Race) -> str:
    stats = (("Atk", race.atk), ("Def", race.defence))
    parts = [f"{stat} {signed(change)}" for stat, change in stats if change]
    if race.feeds:
        parts.append(f"gains {race.feeds} HP each time it attacks")
    if race.rolls:
        when = "attacking" if race.rolls == ATTACK else "defending"
        parts.append(f"{when}, on a d12 of {RACE_NEEDS}+: {race.boon}")
    return ", ".join(parts + ["no class"] * race.classless)


def ability_help(ability: Ability, options: DuelOptions = USUAL_DUEL) -> str:
    dice = throws_name(ability) or "no dice"
    needs = f", needs {needs_text(ability)}" if ability.needs else ""
    effect = ability.help if isinstance(ability.help, str) else ability.help(options)
    return f"{dice}{needs}, {moments(ability)}. {effect}"


def explain(word: str, frame: Frame, more: Mapping[str, Usage] | None = None) -> list[Block]:
    """`more` holds the words that a front end adds to the language."""
    commands = {**COMMANDS, **(more or {})}
    if not word:
        return _overview(frame, more or {})
    topics = _topics(frame, commands)
    typed = "-".join(word.rstrip("=").split())
    known = {topic: topic for topic in topics}
    found = find(SPELLINGS.get(typed.lower(), typed), known)
    if found is None:
        hint = suggestion(typed, known) or ": help alone lists the words"
        raise Unexpected(f"There is no help on “{clip(word)}”{hint}", word, known)
    return [block for page in topics[found] for block in page()]


def _topics(
    frame: Frame, commands: Mapping[str, Usage]
) -> dict[str, list[Callable[[], list[Block]]]]:
    playing = frame.setup.options if frame.setup else None
    duel = playing if isinstance(playing, DuelOptions) else USUAL_DUEL
    options = dict.fromkeys(option for kind in GAMES.values() for option in kind.options)
    pages: list[tuple[str, Callable[[], list[Block]]]] = [
        *((word, partial(_command, usage)) for word, usage in commands.items()),
        *((id, partial(_game, kind, frame)) for id, kind in GAMES.items()),
        *(
            (id, partial(_said, race.name, f"A race: {race_help(race)}."))
            for id, race in RACES.items()
        ),
        *((id, partial(_class, role, duel)) for id, role in CLASSES.items()),
        *((id, partial(_ability, id, duel)) for id in ABILITIES),
        *((word, partial(_ability, id, duel)) for word, id in BROUGHT_BY.items()),
        *((option.key, partial(_option, option, playing)) for option in options),
        *((str(v), partial(_option, o, playing)) for o in options if o.meanings for v in o.values),
        *((a.gist, partial(_ability, id, duel)) for id, a in SPELLS.items() if a.gist.isalpha()),
        *((word, partial(_said, word, text)) for word, text in _TERMS.items()),
    ]
    topics: dict[str, list[Callable[[], list[Block]]]] = {}
    for word, page in pages:
        topics.setdefault(word, []).append(page)
    return topics


def _said(title: str, text: str) -> list[Block]:
    return [Heading(title), Paragraph(text)]


def _command(usage: Usage) -> list[Block]:
    return [
        *_said(usage.form, f"{usage.help}."),
        Paragraph(f"For example: {stressed(usage.example)}"),
    ]


def _ability(id: str, options: DuelOptions) -> list[Block]:
    ability = ABILITIES[id]
    owner = next((role.name for role in CLASSES.values() if ability in role.skills), "")
    kind = f"{owner} skill" if owner else "Spell"
    return _said(f"{ability.name} ({id})", f"{kind}: {ability_help(ability, options)}")


def _class(role: CharacterClass, options: DuelOptions) -> list[Block]:
    skills = [f"{stressed(skill.id)}: {ability_help(skill, options)}" for skill in role.skills]
    skills += [f"{stressed('Skilled Mage')}: {SKILLED_MAGE}"] * role.skilled_mage
    return [Heading(role.name), Bullets(skills + ["Knows all five spells."] * role.all_spells)]


def _option(option: Option, playing: object) -> list[Block]:
    blocks = _said(f"{option.key}= (house rule)", f"{option.help}. It takes {option.accepted}.")
    if option.meanings:
        blocks.append(Bullets([f"{value}: {option.meaning(value)}" for value in option.values]))
    if option.values and hasattr(playing, option.key):
        blocks.append(Paragraph(f"This match: {option.key}={getattr(playing, option.key)}"))
    return blocks


def _game(kind: GameKind, frame: Frame) -> list[Block]:
    playing = frame.setup.options if frame.setup and frame.setup.game == kind.id else None
    rows: list[tuple[str, ...]] = []
    for option in kind.options:
        value = getattr(playing, option.key, "") if option.values else ""
        rows.append((f"{option.key}={value}", option.meaning(value) or option.help))
    return [*_said(kind.title, kind.help), Grid(("", ""), rows)]


def _overview(frame: Frame, more: Mapping[str, Usage]) -> list[Block]:
    blocks = _said(
        "Entering rolls",
        f"Type what the dice show, and press Enter: {stressed('442')} for a throw, "
        f"{stressed('7')} for one die. An ability goes before its die, and may be shortened: "
        f"{stressed('fl 3 7')} is Flameburst 3, then a d10 of 7. "
        f"{stressed('help WORD')} explains any command, race, class, ability or option.",
    )
    if frame.setup:
        blocks += _game(GAMES[frame.setup.game], frame)
    for title, commands in (("Commands", COMMANDS), ("On this screen", more)):
        rows: list[tuple[str, ...]] = [(usage.form, usage.help) for usage in commands.values()]
        blocks += [Heading(title), Grid(("", ""), rows)] if rows else []
    kinds = {"Games": [*GAMES], "Races": [*RACES], "Classes": [*CLASSES], "Spells": [*SPELLS]}
    words: list[tuple[str, ...]] = [(title, ", ".join(ids)) for title, ids in kinds.items()]
    words.append(("Skills", ", ".join(id for id in ABILITIES if id not in SPELLS)))
    words.append(("Terms", ", ".join(dict.fromkeys((*BROUGHT_BY, *_TERMS)))))
    return [*blocks, Heading("Words"), Grid(("", ""), words)]
