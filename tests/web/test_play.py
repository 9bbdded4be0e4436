"""The play address, on the real server: seats, answers, and each guard."""

import io
import json
import sqlite3
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
import segno

from companion.session.devices.seats import Seats
from companion.web.guards import LARGEST_BODY, RateLimit
from companion.web.server import MOST_VIEWERS
from tests.cli.in_process import companion
from tests.web.serving import Phone, connected, next_view, patched, serving, viewer
from tests.web.test_server import fetch

pytestmark = pytest.mark.slow

SIT = {"player": "ann", "take": True}


@pytest.fixture
def server(gm):
    gm("new well Ann Bob")
    with serving("night", "--play") as process:
        yield process


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def play_in(stream):
    return json.loads(next_view(stream))["play"]


def test_a_seat_is_one_devices_until_the_gm_frees_it(server, gm):
    ann, other, seats = Phone(server).sit("ann"), Phone(server), Seats(gm.session)
    for part in ("HttpOnly", "SameSite=Strict", f"Path={server.address.path}", "Max-Age=31536000"):
        assert part in ann.set_cookie
    assert (other.post("seat", SIT), "taken" in other.error) == (409, True)
    assert other.post("seat", SIT | {"take": False}) == 200
    assert other.post("seat", SIT | {"player": "zed"}) == 409
    assert (other.look()["lobby"]["present"], other.look()["asks"]) == (["Ann"], [])
    assert other.post("answer", ann.answer(1, 1, 1)) == 409
    until(lambda: not seats.holders()["ann"].connected)
    with ann.stream() as stream:
        assert play_in(stream)["mine"] == ["ann"]
        until(lambda: seats.holders()["ann"].connected)
        seats.free("ann")
        assert play_in(stream)["mine"] == []
    assert other.sit("ann", "bob").look()["mine"] == ["ann", "bob"]


@pytest.mark.long
def test_a_new_address_frees_the_seats_and_a_restart_does_not(gm):
    gm("new well Ann Bob")
    with serving("night", "--play") as server:
        Phone(server).sit("ann")
    for options, taken in (([], ["ann"]), (["--new-secret"], [])):
        with serving("night", "--play", *options) as server:
            assert Phone(server).look()["lobby"]["present"] == [id.title() for id in taken]


def test_a_late_copy_of_a_refused_answer_is_refused_too(server, gm):
    ann, other = Phone(server).sit("ann"), Phone(server)
    answer = ann.answer(1, 1, 1)
    assert other.post("answer", answer) == 409
    Seats(gm.session).free("ann")
    assert other.sit("ann").post("answer", answer) == 409
    assert other.post("answer", answer | {"id": "afresh"}) == 200


def test_following_a_link_without_the_cookie_does_not_replace_it(server):
    assert "Set-Cookie" not in fetch(server, server.address.path)[1]


def test_an_answer_and_its_undo_are_stored_once_and_pushed(server, gm):
    ann, bob = Phone(server).sit("ann"), Phone(server).sit("bob")
    body = ann.answer(4, 4, 2)
    with bob.stream() as stream:
        assert play_in(stream)["asks"] == []
        assert [ann.post("answer", body) for _ in range(2)] == [200, 200]
        assert play_in(stream)["asks"][0]["player"] == "bob"
    assert ann.post("answer", body | {"id": "second-tap"}) == 409
    assert (gm.restart().chips, gm.session.steps.is_from_phone(2)) == ([9, 8], True)
    assert ann.cookie.partition("=")[2].encode() not in gm.path.read_bytes()
    undo = {"id": "back", "token": ann.look()["undo"]["token"]}
    assert (bob.look()["undo"], bob.post("undo", undo)) == (None, 409)
    assert [ann.post("undo", undo) for _ in range(2)] == [200, 200]
    assert (gm.restart().chips, gm.session.entries) == ([10, 10], 1)


def test_the_watch_address_takes_no_write_and_reveals_nothing(server, gm):
    watch, secret = urlsplit(server.watch_url).path, server.address.path.strip("/")
    for action in ("seat", "answer", "undo"):
        assert fetch(server, watch + action, "POST")[0] == 405
    for name in ("", "page.js", "log.md", "qr.svg"):
        assert secret not in "".join(map(str, fetch(server, watch + name)))
    code = io.BytesIO()
    segno.make_qr(server.watch_url, error="l").save(code, kind="svg", scale=8, light="white")
    for root in (watch, server.address.path):
        assert fetch(server, f"{root}qr.svg")[2] == code.getvalue().decode()
    with serving("night") as plain, viewer(plain) as stream:
        assert plain.address.path == watch
        assert "play" not in json.loads(next_view(stream))
        assert fetch(plain, server.address.path)[0] == 404


def test_watchers_cannot_keep_the_players_out(server):
    phone = Phone(server)
    server.address = urlsplit(server.watch_url)
    with ExitStack() as stack:
        for _ in range(MOST_VIEWERS):
            assert b'"play":' not in next_view(stack.enter_context(viewer(server)))
        assert phone.sit("ann").look()["mine"] == ["ann"]


def test_other_origins_and_bad_bodies_are_refused(server, gm):
    ann, stored = Phone(server).sit("ann"), gm.path.read_bytes()
    body = ann.answer(4, 4, 2)
    for headers, status in (
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Cookie": ""}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Encoding": "gzip"}, 415),
    ):
        assert ann.post("answer", body, headers) == status, headers
    for bad in (b"", b"\xff", b"[" * 900, b"{}", b'{"id": "a", "token": "b", "offer": "\\ud800"}'):
        assert ann.post("answer", bad) == 400, bad
    for change in ({"faces": ["4"]}, {"faces": [True]}, {"roll": 0.5}, {"id": ""}, {"line": "end"}):
        assert ann.post("answer", body | change) == 400, change
    for change in ({"faces": [4, 4, 7]}, {"faces": [442]}, {"roll": -1}, {"offer": "end"}):
        assert ann.post("answer", body | change) == 409, change
    assert ann.post("answer", b" " * (LARGEST_BODY + 1)) == 413
    assert gm.path.read_bytes() == stored
    assert ann.post("answer", body, {"Sec-Fetch-Site": "same-origin"}) == 200


def test_a_body_that_is_huge_endless_or_slow_is_not_waited_for(gm):
    gm("new well Ann Bob")
    with serving("night", "--play", program=patched(guards={"BODY_SECONDS": 0.3})) as server:
        head = (
            f"POST {server.address.path}seat HTTP/1.1\r\nHost: table\r\n"
            f"Cookie: {Phone(server).cookie}\r\nContent-Type: application/json\r\n"
        )
        for rest, status in (
            ("Content-Length: 999999999\r\n\r\n", b"413"),
            (f"Transfer-Encoding: chunked\r\n\r\n800\r\n{' ' * 0x800}\r\n", b"413"),
            ("Content-Length: 20\r\n\r\n{", b"503"),
        ):
            with connected(server, (head + rest).encode()) as connection:
                assert connection.makefile("rb").read().split()[1] == status


def test_the_rate_is_limited_for_each_device_and_overall(gm):
    gm("new well Ann Bob")
    limits = {
        "DEVICE_BURST": 3,
        "DEVICE_PER_SECOND": 0,
        "OVERALL_BURST": 6,
        "OVERALL_PER_SECOND": 0,
    }
    with serving("night", "--play", program=patched(writes=limits)) as server:
        ann, eager = Phone(server).sit("ann"), Phone(server)
        assert [eager.post("seat", SIT) for _ in range(4)] == [409, 409, 409, 429]
        assert [Phone(server).post("seat", SIT) for _ in range(3)] == [409, 409, 429]
        assert ann.post("answer", ann.answer(4, 4, 2)) == 200


def test_a_rate_limit_remembers_only_so_many():
    limit = RateLimit(burst=1, per_second=0)
    assert all(limit.allows(key) for key in range(RateLimit.MOST_KEYS + 1))
    assert (limit.allows(RateLimit.MOST_KEYS), limit.allows(0)) == (False, True)


def test_a_locked_file_asks_for_the_same_request_again(server, gm):
    ann = Phone(server).sit("ann")
    body = ann.answer(4, 4, 2)
    with closing(sqlite3.connect(gm.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert ann.post("answer", body) == 503
        assert ann.error == "It cannot be saved just now: another program has it locked"
    until(lambda: ann.post("answer", body) == 200)
    assert gm.restart().chips == [9, 8]


@pytest.mark.parametrize("attached", [True, False])
def test_a_replaced_file_is_rescued_once(gm, attached):
    earlier = gm("new well Ann Bob").path.read_bytes()
    gm("442")
    with serving("night", "--play", *(["--attached"] if attached else [])) as server:
        bob, lost = Phone(server).sit("bob"), gm.path
        body = bob.answer(4, 4, 2)
        lost.with_suffix(".copy").write_bytes(earlier)
        lost.with_suffix(".copy").replace(lost)
        if attached:
            assert (
                bob.post("answer", body),
                "cannot be saved" in bob.look()["status"]["text"],
            ) == (503, True)
            assert list(lost.parent.glob("*.db")) == [lost]
            gm.session.file.refresh()
            print(json.dumps(str(gm.session.file.path)), file=server.stdin, flush=True)
        until(lambda: bob.post("answer", body) == 200)
        until(lambda: "cannot be saved" not in bob.look()["status"]["text"])
    gm.session.file.catch_up()
    assert (gm.session.name, gm.session.entries) == ("night-rescued", 3)
    assert (lost.read_bytes(), len(list(lost.parent.glob("*.db")))) == (earlier, 2)


def test_the_host_changes_only_what_is_printed(gm):
    with serving("night", "--play", "--host", "table.example") as server:
        assert server.address.hostname == urlsplit(server.watch_url).hostname == "table.example"
        assert fetch(server, server.address.path)[0] == 200
    assert "without http://" in companion("serve", "night", "--host", "http://table").stderr
