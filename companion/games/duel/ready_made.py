"""Characters to start with. Each wins about half of its duels against the Orc Warrior."""

from companion.games.duel.rules.build import Build

# By what it is like to play.
READY_MADE = {
    "adds arrows to every attack": Build(race="dwarf", role="ranger", atk=3, spells=("sheerwind",)),
    "hits hard, with little armour": Build(
        race="orc", role="warrior", atk=3, spells=("flameburst",)
    ),
    "heals, and strikes back": Build(race="elf", role="paladin", atk=3, spells=("flameburst",)),
    "knows every spell": Build(race="elf", role="wizard", atk=3),
    "hides, and slips past defences": Build(
        race="fiend", role="assassin", atk=2, spells=("flameburst", "dark-shroud")
    ),
    "calls up the dead for more damage": Build(
        race="dwarf", role="necromancer", atk=4, spells=("sheerwind",)
    ),
}
