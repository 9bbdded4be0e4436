"""The form that defines a spell, a skill, a class or a race. Its keys are those of the line."""

from collections.abc import Collection, Mapping

from companion.engine.display.form import Form, FormChoice, FormField, Values
from companion.engine.display.log import dice_name
from companion.engine.parsing.words import Setting, Word
from companion.errors import Refusal
from companion.games.duel.entries.definition_reader import KEYS_OF, read_definition
from companion.games.duel.homebrew.contest import things_of
from companion.games.duel.prose.help import KEY_HELP
from companion.games.duel.prose.homebrew_text import nearest_definition, settings_of
from companion.games.duel.prose.wording import gist_of
from companion.games.duel.rules.content.definitions import EFFECTS, Definition
from companion.games.duel.rules.content.homebrew import (
    EFFECT_KEYS,
    MOST_DICE,
    MOST_RACE_SKILLS,
    MOST_SKILLS,
    TAKES,
)
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.games.duel.rules.turn.blow import DICE
from companion.text import fold

KIND, START, NAME = "kind", "start", "name"
_KINDS = ("skill", "spell", "class", "race")
_LABELS = {
    "when": "When",
    "die": "Dice",
    "needs": "Works on",
    "uses": "Uses a match",
    "wait": "Then waits",
    "cost": "Costs HP",
    "bonus": "Adds to blow",
    "guard": "Adds defence",
    "damage": "Foe loses HP",
    "gain": "You gain HP",
    "poison": "Poison",
    "regen": "Heals a turn",
    "atk": "Your Atk",
    "def": "Your Def",
    "stun": "Stuns",
    "foe-atk": "Foe's Atk",
    "foe-def": "Foe's Def",
    "turns": "Lasts turns",
    "spells": "Spells",
    "class": "Has a class",
    "skills": "Skills",
}
_AMOUNTS = "a number, roll (what its dice show), roll+2, roll*2, roll/2 or, in a reaction, taken/2"
_DICE = {
    f"{count}d{sides}" if count > 1 else str(sides): dice_name((sides,) * count)
    for count in range(1, MOST_DICE + 1)
    for sides in DICE
}
# By key: the label of each value. An empty value leaves the key out.
_MENUS = {
    "when": {
        "attack": "attack",
        "defend": "defence",
        "attack,defend": "either",
        "react": "reaction",
    },
    "die": {"": "none", **_DICE},
    "stun": {"": "no", "yes": "yes"},
    "spells": {"": "picks two", "all": "knows all"},
    "class": {"": "yes", "no": "no"},
}


def _one(values: Values, key: str, known: Collection[str]) -> str:
    """The value if it is among those `known`, and otherwise the first of them."""
    return next((id for id in values.get(key, ()) if id in known), next(iter(known)))


def _menu(key: str, label: str, choices: Mapping[str, str], values: Values, help: str) -> FormField:
    listing = tuple(FormChoice(id, text) for id, text in choices.items())
    return FormField(key, label, "menu", listing, (_one(values, key, choices),), help=help)


def _starting_values(start: str, rulebook: Rulebook) -> Values:
    """Those of a published or defined thing. What only code can say about it is left out."""
    definition = nearest_definition(start, rulebook) if start else None
    settings = settings_of(definition) if definition else {}
    return {
        key: tuple(value.split(",")) if key == "skills" else (value,)
        for key, value in settings.items()
    }


def definition_form(values: Values, rulebook: Rulebook) -> Form:
    kind = _one(values, KIND, _KINDS)
    kinds = {one: one for one in _KINDS}
    starts = {"": "nothing", **things_of(kind, rulebook)}
    values = {**_starting_values(_one(values, START, starts), rulebook), **values}
    fields = [
        _menu(KIND, "Make a", kinds, values, "A class is made of skills, so make those first."),
        _menu(START, "Start from", starts, values, f"Copy a {kind}, and then change it."),
        FormField(
            NAME, "Name", "text", (), values.get(NAME, ("",)),
            help=f"Give it the name of another {kind} to replace that one.",
        ),
        *(_field(key, kind, values, rulebook) for key in _LABELS if key in KEYS_OF[kind]),
    ]  # fmt: skip
    return Form(tuple(fields), kind, "")


def _field(key: str, kind: str, values: Values, rulebook: Rulebook) -> FormField:
    label, help = _LABELS[key], f"{KEY_HELP[key]} ({key}=)."
    if key in _MENUS:
        return _menu(key, label, _MENUS[key], values, help)
    if key != "skills":
        help += f" It takes {_AMOUNTS if key in EFFECTS else TAKES[key]}."
        return FormField(key, label, "text", (), values.get(key, ("",)), help=help)
    # The table's own come first, since they are what a new class is for.
    skills = sorted(things_of("skill", rulebook), key=lambda id: id not in rulebook.homebrew)
    abilities = (rulebook.abilities[id] for id in skills)
    choices = tuple(FormChoice(one.id, one.name, gist_of(one)) for one in abilities)
    most = MOST_SKILLS if kind == "class" else MOST_RACE_SKILLS
    ticked = tuple(id for id in values.get(key, ()) if id in skills)
    return FormField(key, label, "ticks", choices, ticked, most, f"Space picks one, up to {most}.")


def definition_in(values: Values, rulebook: Rulebook) -> Definition:
    form = definition_form(values, rulebook)
    kind, _, name, *fields = form.fields
    words = "".join(name.value).split()
    if not words:
        raise Refusal("It needs a name")
    # A printed name stands for its thing. A new one of several words is joined with hyphens.
    is_known = fold(" ".join(words)) in map(fold, things_of(kind.value[0], rulebook).values())
    keyed = {field.key: _setting(field.value) for field in fields if "".join(field.value).strip()}
    if kind.value[0] in ("skill", "spell") and keyed.keys().isdisjoint(EFFECT_KEYS):
        raise Refusal("It needs an effect: fill in a box such as Adds to blow, Poison or Stuns")
    return read_definition(kind.value[0], words if is_known else ["-".join(words)], keyed, rulebook)


def _setting(values: tuple[str, ...]) -> Setting:
    """As if they were typed after their key, with commas between."""
    first, *others = ",".join(values).strip().split(",")
    return Setting(first, [Word(text, text, after_comma=True) for text in others])
