"""The log tells a match by its turning points, and folds its sums beneath."""

from tests.gm import DUMMY


def test_a_duel_is_told_by_its_turning_points_before_its_sums(gm):
    gm.duel("orc warrior atk=3", "elf wizard atk=3", options="hp=40")
    gm("10 1 ward 12", "9 1", "note What a turn", "8 1")
    told, sums = gm.markdown.partition("## Match 1")[2].split("<summary>Turn by turn</summary>")
    assert [line for line in told.splitlines() if line.startswith(("- ", "> "))] == [
        "- **Turn 1:** Ann hits Bob for 47, the biggest blow of the match.",
        "- **Turn 1:** Wall Ward saves Bob, on 16 HP.",
        "- **Turn 2:** Bob takes the lead, 16 HP to 6.",
        "- **Turn 3:** Ann knocks out Bob with a blow of 37.",
        "> What a turn",
    ]
    assert "10×5 = 50 against 1×3 = 3" in sums.partition("</details>")[0]


def test_a_note_does_not_split_the_table_of_a_game(gm):
    gm("new well Ann Bob chips=4 games=1", "114", "note Close", "144", "155")
    told, sums = gm.markdown.split("<summary>Throw by throw</summary>")
    assert "**Game 1:** Ann takes the pot of 8 after 3 throws. Bob ran out too." in told
    assert sums.count("| Throw |") == 1
    assert sums.index("| 3 | Ann |") < sums.index("After throw 1:") < sums.index("> Close")


def test_someone_who_joins_a_ring_is_in_its_line_up_and_builds(gm):
    gm.duel(DUMMY)("1 8", "character Cat orc thief atk=3", "join Cat")
    assert "Ann and Bob, joined by Cat" in gm.markdown and "| Cat | Orc Thief |" in gm.markdown
