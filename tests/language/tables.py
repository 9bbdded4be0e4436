"""The lines that lead to each table at which a sentence is said."""

CAST = [
    "character Marta elf ranger atk=3 spells=flameburst",
    "character Joe dwarf wizard atk=2",
    "character Sam orc warrior atk=3",
    "character Priya dwarf warrior atk=2",
]
WELL = ["new well Priya Sam Tom", "432", "552", "662"]
# Priya has thrown one of her own faces, and Sam is on her left.
PICK = ["new poisoned Priya Sam Tom Joe", "134"]
DUEL = [*CAST, "new duel Marta Joe", "6 1"]
# Marta has hit Joe, who has passed his Ward and is to attack.
TURN_2 = [*DUEL, "volley 14 7", "1", "pass"]
REACTION = [*DUEL, "7", "1"]
TEAMS = [*CAST, "new teams Sam+Priya Marta+Joe", "6 6 1 1"]
FOUGHT = [*TEAMS, "Marta", "5 3", "6 4"]
RING = [*CAST, "new duel Marta Sam Priya target=any", "6 1 1"]
TWO_PICKS = [*PICK[:1], "113"]
INITIATIVE = TEAMS[:-1]
# Lena has attacked, and her race's d12 was not rolled.
LYCAN = ["character Lena lycan warrior atk=3", *CAST, "new duel Lena Sam", "6 1", "- 5 3"]
# Ann may roll her Flameburst's 1 again.
REROLL = ["character Ann elf battle-mage atk=3", *CAST, "new duel Ann Sam", "6 1", "flameburst 1"]
SHEET = ["new tally Ann Bob", "350"]
# Lena is asked for her race's d12.
RACE = LYCAN[:-1]
OPENING = DUEL[:-1]
