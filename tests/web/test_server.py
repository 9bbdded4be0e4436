import json
import socket
import struct
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from urllib.request import urlopen

import ifaddr
import pytest

from companion.web import address
from companion.web.server import MOST_VIEWERS
from tests.cli.in_process import companion
from tests.gm import GM
from tests.web.serving import connected, next_view, patched, serving, viewer

pytestmark = pytest.mark.slow


@pytest.fixture
def server(gm):
    gm("new well Ann Bob")
    with serving("night") as process:
        yield process


def fetch(server, path, method="GET"):
    with closing(HTTPConnection("127.0.0.1", server.address.port)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode()


def test_it_serves_the_page_and_the_log_on_loopback_under_a_strict_policy(server, gm):
    assert server.address.hostname == "127.0.0.1"
    status, headers, _ = fetch(server, server.address.path)
    assert (status, headers["Content-Security-Policy"][:18]) == (200, "default-src 'none'")
    assert fetch(server, f"{server.address.path}log.md")[2] == gm.markdown
    assert fetch(server, f"{server.address.path}log.html")[2].startswith("<!doctype html>")


def test_without_the_secret_nothing_is_served_and_no_route_writes(server, gm):
    root, stored = server.address.path, gm.path.read_bytes()
    for path in (
        "/",
        "/events",
        "/page.js",
        "/log.md",
        f"{root[:-2]}/",
        f"{root}../x",
        f"{root}server.py",
    ):
        status, _, text = fetch(server, path)
        assert status == 404 and "Ann" not in text and root not in text
    for method in ("POST", "PUT", "DELETE", "PATCH"):
        assert {fetch(server, root + path, method)[0] for path in ("", "events", "log.md")} == {405}
    assert gm.path.read_bytes() == stored


def test_entries_undo_and_corrections_are_pushed(server, gm):
    with viewer(server) as stream:
        assert json.loads(next_view(stream))["headline"] == "Ann throws three d6"
        for line, chips in (("111", [7, 10]), ("fix 2 444", [10, 7]), ("undo 2", [10, 10])):
            gm(line)
            assert [seat["amount"] for seat in json.loads(next_view(stream))["seats"]] == chips


def test_a_malformed_request_disturbs_nobody(server):
    with connected(server, b"\x00\xff nonsense\r\n\r\n") as connection:
        assert b" 400 " in connection.recv(100)
    assert fetch(server, server.address.path)[0] == 200


def test_past_the_stated_number_of_viewers_it_refuses(server):
    with ExitStack() as stack:
        for _ in range(MOST_VIEWERS):
            next_view(stack.enter_context(viewer(server)))
        assert fetch(server, f"{server.address.path}events")[0] == 503


IMPATIENT = (
    "from companion.web import server; server.STALL_SECONDS = 0.3; import companion.__main__"
)


@pytest.mark.long
def test_a_silent_connection_and_a_stalled_viewer_are_dropped(gm):
    gm(*[f"note {'語' * 9000}"] * 30)
    with serving("night", program=[sys.executable, "-c", IMPATIENT]) as server:
        with connected(server, b"GET /") as silent, suppress(ConnectionError):
            assert silent.recv(100) == b""
        with viewer(server) as stalled, viewer(server) as reading:
            # Each view is over a megabyte, which soon fills the buffers of one who reads nothing.
            for number in range(15):
                next_view(reading)
                gm(f"note {number} {'語' * 9000}")
            assert next_view(reading)
            with suppress(ConnectionError):
                assert stalled.read().count(b"data: {") < 15


def test_a_taken_port_is_named(server):
    done = companion("serve", "night", "--port", server.address.port)
    assert (done.returncode, "already in use" in done.stderr) == (1, True)


@pytest.mark.long
def test_the_secret_lasts_until_it_is_renewed(server):
    with serving("night") as again, serving("night", "--new-secret") as renewed:
        assert again.address.path == server.address.path != renewed.address.path


@pytest.mark.parametrize(("lan", "bound"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_beyond_this_machine_only_when_asked(lan, bound):
    with address.listen(0, lan=lan) as listener:
        assert listener.getsockname()[0] == bound


def test_the_address_for_phones_is_on_the_home_network(monkeypatch):
    ips = [("::1", 0, 0), "127.0.0.1", "172.17.0.1", "192.168.1.20"]
    adapter = ifaddr.Adapter("net", "net", [ifaddr.IP(ip, 24, "net") for ip in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert address.lan_hosts()[0] == "192.168.1.20"


def get(server, path):
    with closing(HTTPConnection("127.0.0.1", server.address.port, timeout=30)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response, response.read().decode()


def test_the_log_the_rules_and_the_standings_are_shown_in_place(gm):
    GM("last week")("new well Ann Bob chips=3 games=1", "111").session.close()
    GM("work")("new well Boss Ann chips=3 games=1", "111").session.close()
    gm("new poisoned Ann Bob chips=5", "111")
    with serving("night") as server:
        pages = [
            get(server, f"{server.address.path}{n}.html") for n in ("log", "rules", "standings")
        ]
        stale, advice = get(server, "/last-weeks-secret/")
    assert not any(response.getheader("Content-Disposition") for response, _ in pages)
    log, rules, standings = (text for _, text in pages)
    assert "Match 1: Poisoned Well" in log
    assert rules.index("<h2>Poisoned Well") < rules.index("<summary>Wishing Well")
    assert '<td>Ann</td><td class="number">2<' in standings and "Boss" not in standings
    assert stale.status == 404 and "Scan the code again" in advice


def test_the_standings_count_losses_to_the_absent_and_forget_a_deleted_night(gm):
    last = GM("last week")("new well Ann Bob Zed chips=2 games=1", "331", "rematch", "331")
    last("rematch", "551").session.close()
    gm("new well Ann Bob")
    with serving("night") as server:
        assert "lost 3" in get(server, f"{server.address.path}standings.html")[1]
        companion("delete", "last week", "--yes")
        assert "No match has been" in get(server, f"{server.address.path}standings.html")[1]


@pytest.mark.long
def test_the_server_runs_on_a_loop_that_survives_resets(gm):
    # Stands in for Windows, where the loop that asyncio would choose is the one that fails.
    usual = "import asyncio; asyncio.get_event_loop_policy().new_event_loop = None"
    program = [sys.executable, "-c", f"{usual}; import companion.__main__"]
    with serving("night", program=program) as server:
        for _ in range(50):
            with connected(server) as phone:
                phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        assert get(server, server.address.path)[0].status == 200


def test_slow_standings_are_not_cut_off(gm):
    slow = "import time, companion.web.documents as d; g = d.gather; "
    slow += "d.gather = lambda *a, **k: (time.sleep(1), g(*a, **k))[1]; "
    *python, script = patched(server={"STALL_SECONDS": 0.3})
    with serving(gm("new well Ann Bob").path, program=[*python, slow + script]) as server:
        assert b"Standings" in urlopen(f"{server.url}standings.html").read()
