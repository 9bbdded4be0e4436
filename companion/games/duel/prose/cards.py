"""The printed sheets: a card for each character, and the game in short."""

from companion.engine.display.document import Block, Bullets, Grid, Heading, Paragraph
from companion.engine.display.styled import Prose, strong
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.setup import value_text
from companion.games.duel.party import Party, characters, routine_of
from companion.games.duel.prose.wording import SKILLED_MAGE, ability_help, loadout_name, race_help
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.options import DuelOptions
from companion.games.duel.rules.turn.state import Loadout
from companion.text import listed, sentence

# Thrown by everyone: for initiative, to defend and to attack.
_COMMON_DICE = (6, 8, 10)
_RACE_DIE = 12


def character_cards(
    snapshot: Snapshot, options: DuelOptions, house_rules: list[str]
) -> list[list[Block]]:
    party, cards = snapshot.extra(Party), []
    for player in characters(snapshot):
        loadout = party.rulebook().loadout(party.builds[player])
        routine = [loadout.abilities[id].name for id in routine_of(party, player, loadout)]
        notes = {
            "Routine": ", then ".join(routine),
            "Dice": listed(f"d{sides}" for sides in _dice(loadout)),
            "House rules": "; ".join(house_rules) or "none",
        }
        card: list[Block] = [
            Heading(f"{snapshot.roster.name(player)} · {loadout_name(loadout)}"),
            _stats(loadout, options),
            Bullets(_powers(loadout, options)),
            *(
                Paragraph(strong(f"{label}:") + f" {text}.")
                for label, text in notes.items()
                if text
            ),
        ]
        cards.append(card)
    return cards


def _stats(loadout: Loadout, options: DuelOptions) -> Grid:
    stats = {
        "Atk (× d10)": str(loadout.atk),
        "Def (× d8)": str(loadout.defence),
        "Points": f"{loadout.build.atk} + {loadout.build.defence}",
        "Side's HP": value_text(options.hp),
    }
    return Grid(list(stats), [list(stats.values())])


def _powers(loadout: Loadout, options: DuelOptions) -> list[Prose]:
    items: list[Prose] = [strong(loadout.race.name) + f": {sentence(race_help(loadout.race))}."]
    if loadout.role.skilled_mage:
        items.append(strong("Skilled Mage") + f": {SKILLED_MAGE}")
    for ability in loadout.abilities.values():
        kind = "spell" if ability.spell else "skill"
        items.append(strong(ability.name) + f" ({kind}): {ability_help(ability, options)}")
    return items


def _dice(loadout: Loadout) -> list[int]:
    dice = {sides for one in loadout.abilities.values() for throw in one.throws for sides in throw}
    if loadout.race.rolls:
        dice.add(_RACE_DIE)
    return sorted(dice.union(_COMMON_DICE))


def how_to_play(options: DuelOptions, *, teams: bool) -> Bullets:
    attack = (
        "On your turn, choose a team to attack. It names one defender, and you all strike."
        if teams
        else "On your turn, choose a player to attack."
        if options.target == "any"
        else "On your turn, attack the next player who is still in."
    )
    extras = (
        "Damage from spells and skills is added before the defence comes off."
        if options.bonus == "pooled"
        else "Damage from spells and skills is added afterwards."
    )
    return Bullets(
        [
            f"{'Teams' if teams else 'Players'} start on {value_text(options.hp)} HP. "
            "Everyone rolls a d6, the highest side starts, and turns go clockwise.",
            attack,
            "The attacker uses any abilities, then rolls d10 × Atk: the blow.",
            "The defender uses any abilities, then rolls d8 × Def: the defence.",
            f"The defender loses the blow less the defence, if that is above 0. {extras}",
            "Reactions come once the damage is known.",
            "A side on 0 HP or less at the end of a turn is out. The last one in wins.",
        ]
    )


def abilities(duel: Duel) -> list[Block]:
    """Every spell and skill, as that match plays it."""
    blocks: list[Block] = []
    for title, spell in (("Spells", True), ("Skills", False)):
        own = (one for one in duel.rulebook.abilities.values() if one.spell == spell)
        told = [strong(one.name) + f": {ability_help(one, duel.options)}" for one in own]
        blocks += [Heading(title, 3), Bullets(sorted(told, key=str))]
    return blocks
