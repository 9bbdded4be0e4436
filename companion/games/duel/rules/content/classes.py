"""The classes, as data."""

from msgspec import Struct

from companion.games.duel.rules.content.definitions import printed_name


class CharacterClass(Struct, frozen=True):
    id: str
    skills: tuple[str, ...] = ()
    all_spells: bool = False
    skilled_mage: bool = False

    @property
    def name(self) -> str:
        return printed_name(self.id)


CLASSES = (
    CharacterClass("warrior", skills=("warrior-strike",)),
    CharacterClass("thief", skills=("steal-supplies", "turn-tables")),
    CharacterClass("priest", skills=("exorcism", "heal")),
    CharacterClass("wizard", skills=("ward",), all_spells=True),
    CharacterClass("ranger", skills=("volley", "shining-shot")),
    CharacterClass("battle-mage", all_spells=True, skilled_mage=True),
    CharacterClass("assassin", skills=("hidden-dagger", "poisoned-dagger")),
    CharacterClass("necromancer", skills=("summon-undead", "soul-devour")),
    CharacterClass("paladin", skills=("divine-light", "divine-judgment")),
    CharacterClass("mystic", skills=("all-in", "quick-draw")),
    CharacterClass("lich-lord", skills=("ultimate-evil", "undead-army")),
)
