"""The group's record across nights."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from companion.engine.display.document import Chart
from companion.engine.parsing.dates import read_days
from companion.errors import Refusal
from companion.reports.layout import plot, text_of
from companion.reports.record.gathering import gather
from companion.reports.record.season import Season
from companion.session import folder
from companion.session.group.cache import FILE_NAME
from tests.cli.in_process import companion
from tests.gm import DUMMY, GM, PROGRAM
from tests.terminal import Terminal


def night(name, *losers):
    """A duel between Ann and Bob for each of `losers`, who concedes it."""
    gm = GM(name)
    gm.seat(DUMMY, DUMMY)
    return more(gm, *losers)


def more(gm, *losers):
    for loser in losers:
        gm("new duel Ann Bob", "6 1", f"concede {loser}")
    return gm


def record(**options):
    return gather(folder.recent(), Season(**options)).as_json()


def column(key, **options):
    return {name: player[key] for name, player in record(**options)["players"].items()}


def replayed():
    told = [0]
    gather(folder.recent(), progress=lambda done, total: told.append(done))
    return told[-1]


@pytest.fixture
def clock(monkeypatch):
    def set_to(day):
        monkeypatch.setattr("events.envelope.now", lambda: f"{day}T12:00:00")

    return set_to


def test_nights_add_up_under_the_latest_spelling(clock):
    clock("2025-01-01")
    GM("one")(f"character O'Neil {DUMMY}", f"character Zoë {DUMMY}")(
        "new duel O'Neil Zoë", "6 1", "concede Zoë", "rematch", "6 1", "concede O'Neil"
    )
    clock("2025-02-01")
    GM("two")("character o’neil elf ranger atk=3", f"character ZOE\u0308 {DUMMY}")(
        "new duel o’neil zoë", "6 1", "concede zoë", "rematch", "6 1", "concede zoë"
    )
    players = record()["players"]
    first, second = players
    assert first == "o’neil" and second.startswith("ZO")
    assert players[first] == {
        "matches": 4,
        "wins": 3,
        "share": 0.75,
        "net": 0,
        "balance": 0,
        "beat": {second: 3},
        "streak": 2,
        "best_build": {"name": "Elf Ranger", "matches": 2, "wins": 2},
    }
    assert (players[second]["streak"], players[second]["beat"]) == (-2, {first: 1})
    assert column("matches", since=date(2025, 2, 1)) == {first: 2, second: 2}
    assert record(since=date(2025, 2, 2))["players"] == {}


def test_only_a_match_that_is_over_counts_and_no_winner_ends_a_streak():
    gm = night("one", "Bob")("rematch", "rematch")
    assert column("matches") == column("streak") | {"Bob": 1} == {"Ann": 1, "Bob": 1}
    gm("6 1", "end")
    assert column("matches") == {"Ann": 2, "Bob": 2}
    assert column("streak") == {"Ann": 0, "Bob": 0}
    assert column("beat") == {"Ann": {"Bob": 1}, "Bob": {"Ann": 0}}


def test_partners_are_not_opponents(gm):
    gm.teams(*[DUMMY] * 4)("concede Cat")
    won, lost = {"Cat": 1, "Dan": 1}, {"Ann": 0, "Bob": 0}
    assert column("beat") == {"Ann": won, "Bob": won, "Cat": lost, "Dan": lost}


def test_only_the_winner_of_a_ring_beats_anyone(gm):
    gm.duel(*[DUMMY] * 3)("concede Cat", "concede Bob")
    assert column("beat")["Ann"] == {"Bob": 1, "Cat": 1}
    assert column("beat")["Bob"] == {"Ann": 0, "Cat": 0}


def test_chips_add_up():
    for name in ("one", "two"):
        gm = GM(name)("new well Ann Bob chips=3", "4 4 2", "1 2 3", "6 6 6")
    gm("rematch", "1 2 3")
    assert column("net") == {"Ann": 4, "Bob": -4}


def test_those_who_share_a_win_do_not_beat_each_other(gm):
    gm("new well Ann Bob chips=3", "1 1 1", "6 6 6")
    assert column("wins") == {"Ann": 1, "Bob": 1}
    assert column("beat") == {"Ann": {"Bob": 0}, "Bob": {"Ann": 0}}


@pytest.mark.slow
def test_a_copy_and_an_import_count_once(home):
    gm = night("one", "Bob", "Ann")
    shutil.copy(gm.path, home / "copy.db")
    companion("export", "one", "-o", "one.jsonl")
    assert companion("import", "again", "one.jsonl").returncode == 0
    assert (record()["matches"], record()["nights"]) == (2, 1)


def test_a_backup_does_not_bring_back_what_was_undone(home):
    gm = night("one", "Bob", "Bob")
    shutil.copy(gm.path, home / "backup.db")
    gm("undo 2")
    assert column("wins") == {"Ann": 1, "Bob": 0}


def test_copies_that_part_share_their_past_as_last_corrected(home, clock):
    clock("2025-01-01")
    gm = night("one", "Bob")
    shutil.copy(gm.path, home / "copy.db")
    more(GM("copy"), "Bob")
    clock("2025-01-02")
    more(gm, "Ann")("fix 5 concede Ann", "fix 3 new duel Ann Bob hp=50")
    assert column("wins") == {"Bob": 2, "Ann": 1}


def test_a_rescued_session_and_the_file_that_replaced_it_count_once():
    gm = night("one", "Bob")
    old = gm.path.read_bytes()
    more(gm, "Bob")
    gm.path.write_bytes(old)
    more(gm, "Ann")
    assert len(folder.recent()) == 2
    assert column("wins") == {"Ann": 2, "Bob": 1}


def test_deleted_sessions_do_not_count(home):
    night("kept", "Bob")
    gone = night("gone", "Ann")
    assert record()["matches"] == 2
    (home / "deleted").mkdir()
    gone.path.rename(home / "deleted" / "gone.db")
    assert column("wins") == {"Ann": 1, "Bob": 0}


@pytest.mark.slow
def test_damage_is_named_and_the_sound_part_counts_despite_the_cache(home):
    gm = night("hurt", "Bob", "Ann")
    assert record()["matches"] == 2
    with closing(sqlite3.connect(gm.path)) as db:
        db.executescript("DROP TRIGGER no_update; UPDATE events SET receipt = 'x' WHERE seq = 6")
    (home / "junk.db").write_text("shopping")
    for _ in ("cold", "warm"):
        done = companion("standings", "--all", "--json")
        assert done.returncode == 1
        assert "hurt.db is damaged" in done.stderr and "junk.db is not a session" in done.stderr
        assert json.loads(done.stdout)["matches"] == 1


def test_only_a_changed_file_is_replayed():
    gm = night("one", "Bob")
    night("two", "Bob")
    assert (replayed(), replayed()) == (2, 0)
    more(gm, "Ann")
    assert (replayed(), record()["matches"]) == (1, 3)


@pytest.mark.parametrize(
    "spoil", [lambda _: b"", lambda _: b"\xff\n[", lambda old: old.replace(b"true", b"false")]
)
def test_a_spoilt_cache_changes_nothing(home, spoil):
    night("one", "Bob")
    before, cache = record(), home / FILE_NAME
    cache.write_bytes(spoil(cache.read_bytes()))
    assert (record(), replayed()) == (before, 0)


def test_a_cache_that_cannot_be_written_changes_nothing(home):
    night("one", "Bob")
    (home / FILE_NAME).mkdir()
    assert column("wins") == {"Ann": 1, "Bob": 0}
    assert not list(home.glob("*.draft"))
    home.chmod(0o500)
    try:
        assert column("wins") == {"Ann": 1, "Bob": 0}
    finally:
        home.chmod(0o700)


@pytest.mark.slow
def test_the_command(home):
    assert "No match has been finished yet" in companion("standings").stdout
    assert not home.exists()
    night("one", "Bob", "Bob")
    night("two", "Ann")
    shown = companion("standings", "--all", "--details").stdout
    rows = [" ".join(row.split()) for row in shown.splitlines()]
    assert "Ann 3 2 67% lost 1 Dwarf Warrior, 2 of 3" in rows and "Ann 2–1 Bob 3" in rows
    assert "Wins over 3 matches, from 0 to 2" in text_of(gather(folder.recent()).details())
    assert json.loads(companion("standings", "two", "--json").stdout)["matches"] == 1
    assert "There is no session three" in companion("standings", "three").stderr
    assert companion("standings", "one", "--all").returncode == 2
    assert "such as 2026-09-01" in companion("standings", "--since", "lately").stderr


def test_a_terminal_shows_progress_while_sessions_are_replayed():
    for name in ("one", "two", "three"):
        night(name, "Bob")
    with Terminal([*PROGRAM, "standings"], size=(80, 60)) as terminal:
        terminal.wait_for("3/3")
        terminal.wait_for("3 matches in 3 nights")


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "2026-09-01": "2026-09-01",
        " 2026/9/1": "2026-09-01",
        "２０２６－０９": "2026-09-01",
        "1st of Sept 2026": "2026-09-01",
        "September 3, 2026": "2026-09-03",
        "25.9.2026": "2026-09-25",
        "9/25/2026": "2026-09-25",
        "2025": "2025-01-01",
        "august": "2026-08-01",
        "Dec 24": "2025-12-24",
        "29 feb": "2024-02-29",
        "Yesterday": "2026-10-09",
    }.items(),
)
def test_dates_as_people_type_them(typed, meant):
    assert read_days(typed, date(2026, 10, 10)).first.isoformat() == meant


@pytest.mark.parametrize("typed", ["1/9/2026", "1/9/26", "2026-02-30", "2026-13", "", "9", "soon"])
def test_an_unclear_date_is_refused(typed):
    with pytest.raises(Refusal, match="2026-09-01"):
        read_days(typed, date(2026, 10, 10))


def test_a_loss_is_drawn_below_the_start():
    chart = Chart("Net", "Match", {"Ann": [0, 10], "Bob": [0, -10]})
    rows = ["".join(row) for row in plot(chart, 30, 4)]
    assert rows[0].endswith(" 10") and rows[7].endswith(" -10")
    assert max(map(len, rows)) <= 30
