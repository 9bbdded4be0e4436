"""Starting and stopping the players' page, and getting there. Only loopback is connected to."""

import asyncio
import signal
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pyte
import pytest
import zxingcpp
from PIL import Image, ImageDraw, ImageFilter

from companion.session.devices.lobby import Lobby
from companion.session.devices.seats import Seats
from companion.tui import sharing
from companion.web import address, qr
from events.envelope import Origin
from tests.gm import PROGRAM
from tests.tui.driver import using

pytestmark = pytest.mark.slow


@pytest.fixture
def servers(monkeypatch, gm):
    """Every server that the screen starts, on a port that no other test wants."""
    address.listen(0, lan=False, session_id=gm("new well Ann Bob").session.id).close()
    started, start = [], asyncio.create_subprocess_exec

    async def recording(*command, **options):
        started.append(await start(*command, **options))
        return started[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", recording)
    return started


def shown_url(user):
    return next(row.strip() for row in user.rows if row.startswith(" http://"))


def status_of(url):
    with closing(HTTPConnection("127.0.0.1", urlsplit(url).port)) as connection:
        connection.request("GET", urlsplit(url).path)
        return connection.getresponse().status


def decoded(cells, above, below, blur=1.5):
    """Cells of text, ink and background, drawn with a gap above and below each glyph.

    The blur is a camera's. Without it, a gap below the small code's glyphs defeats the decoder.
    """
    width, height = 9, 16 + above + below
    picture = Image.new("RGB", (len(cells[0]) * width, len(cells) * height))
    draw = ImageDraw.Draw(picture)
    for row, line in enumerate(cells):
        for column, (text, ink, background) in enumerate(line):
            x, y = column * width, row * height
            draw.rectangle((x, y, x + width - 1, y + height - 1), background)
            if text == "▄":
                draw.rectangle((x, y + above + 8, x + width - 1, y + above + 15), ink)
    picture = picture.filter(ImageFilter.GaussianBlur(blur))
    return [code.text for code in zxingcpp.read_barcodes(picture)]


def cells_of(user):
    def colours(style):
        return [c.get_truecolor() if c else "black" for c in (style.color, style.bgcolor)]

    return [
        [(letter, *colours(segment.style)) for segment in strip for letter in segment.text]
        for strip in user.app.screen._compositor.render_strips()
    ]


@pytest.mark.parametrize("gaps", [(0, 0), (4, 0), (2, 2), (0, 2)])
def test_the_printed_code_scans_with_gaps_between_rows(gaps, capsys, monkeypatch):
    for name, value in (("FORCE_COLOR", "1"), ("TERM", "xterm-256color"), ("COLORTERM", "")):
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("NO_COLOR", raising=False)
    url = f"http://192.168.100.200:65535/{'aZ-_9' * 4}xy/"
    terminal = pyte.Screen(80, 24)
    qr.show(url)
    printed = capsys.readouterr().out.splitlines()
    pyte.Stream(terminal).feed("\r\n".join([url, url, *printed, "", ""]))
    assert terminal.display[0].strip() == url
    rows = [[terminal.buffer[y][x] for x in range(37)] for y in range(2, 21)]
    cells = [[(cell.data, f"#{cell.fg}", f"#{cell.bg}") for cell in row] for row in rows]
    assert decoded(cells, *gaps) == [url]


async def test_the_share_page_of_a_table_that_plays(gm, servers, monkeypatch):
    monkeypatch.setattr(address, "lan_hosts", lambda: ["127.0.0.1", "localhost"])
    async with using(gm) as user:
        await user.type("share play\n")
        await user.sees("Players scan this")
        play = shown_url(user)
        assert decoded(cells_of(user), 2, 2) == [play]
        await user.click("share watch")
        await user.click("share next")
        await user.click("share copy")
        watch = shown_url(user)
        assert decoded(cells_of(user), 2, 2) == [watch] == [user.app.clipboard]
        assert "localhost" in watch and urlsplit(watch).path != urlsplit(play).path
        assert status_of(play) == status_of(watch) == 200
        opened = []
        monkeypatch.setattr(user.app, "open_url", opened.append)
        await user.click("share open")
        assert opened == [watch]
        Lobby(gm.session).take_seat("bob", "phone")
        await user.click("Free it")
        assert Seats(gm.session).holders() == {}
        assert "firewall" not in user.screen
        monkeypatch.setattr(sharing, "PATIENCE_SECONDS", 0)
        await user.sees("firewall")
    assert [server.returncode for server in servers] == [0]


@pytest.mark.long
async def test_impatient_keys_and_many_restarts_leave_nothing_behind(gm, servers):
    port = address.last_port(gm.session.id)
    async with using(gm) as user:
        for _ in range(3):
            user.app.screen.action_shortcut("f6")
        await user.sees("live and read-only")
        assert status_of(shown_url(user)) == 200
        await user.press("escape")
        await user.type("share off\nshare lan\nshare off\nshare\nshare play\nshare o\n")
        await asyncio.gather(*(w.wait() for w in user.app.workers if w.group == "share"))
        await user.sees("page is off")
        assert [server.returncode for server in servers] == [0] * 4
    assert address.last_port(gm.session.id) == port
    socket.create_server(("127.0.0.1", port)).close()


async def test_the_gm_is_told_when_the_last_port_is_taken(gm, servers):
    with socket.create_server(("127.0.0.1", address.last_port(gm.session.id))):
        async with using(gm, size=(160, 50)) as user:
            await user.press("f6")
            await user.sees("is taken, so the address has changed")
            assert decoded(cells_of(user), 3, 3, blur=0) == [shown_url(user)]


@pytest.mark.parametrize(
    "tunnel",
    [
        ("utun3", "192.168.50.2", 24),
        ("TAP-Windows Adapter V9", "10.8.0.6", 24),
        ("x", "10.1.1.1", 32),
    ],
)
def test_a_private_address_that_is_no_tunnel_comes_first(monkeypatch, tunnel):
    found = [tunnel, ("lo", "127.0.0.1", 8), ("eth1", "8.8.4.4", 24), ("en1", "172.20.10.7", 28)]
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=prefix)])
        for name, ip, prefix in found
    ]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: adapters)
    assert address.lan_hosts() == ["172.20.10.7", "8.8.4.4", tunnel[1]]


@pytest.mark.long
async def test_the_screen_notices_a_server_that_no_longer_answers(gm, servers, monkeypatch):
    for name in ("CHECK_SECONDS", "ANSWER_SECONDS", "LEAVE_SECONDS"):
        monkeypatch.setattr(sharing, name, 0.5)
    async with using(gm) as user:
        await user.type("share play\n")
        await user.sees("Players scan this")
        url = shown_url(user)
        await user.press("escape")
        servers[0].send_signal(signal.SIGSTOP)
        await user.click("phones cut off: type share play")
        await user.sees("Players scan this")
        assert shown_url(user) == url and status_of(url) == 200


@pytest.mark.long
async def test_a_screen_that_was_sharing_offers_to_share_again(gm, servers, monkeypatch):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "yes")
    async with using(gm) as user:
        await user.type("share play\n")
        await user.sees("could not be kept")
    monkeypatch.delenv("WAKEPY_FORCE_FAILURE")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    async with using(gm) as user:
        await user.click("brings the phones back")
        await user.sees("Players scan this")
        assert status_of(shown_url(user)) == 200 and "could not be kept" not in user.screen
        await user.type("share off\n")
        await user.sees("page is off")
    assert sharing.Sharing(gm.session).interrupted is sharing.Reach.LOCAL


async def test_arrivals_leave_the_line_alone_and_fill_the_form(gm):
    gm("new well Ann Bob")
    async with using(gm) as user:
        await user.type("44")
        for name in ("Cat", "[b]x[/]"):
            Lobby(gm.session).arrive(Origin(device=name, request="1"), name)
        await user.sees("Waiting: Cat, [b]x[/]")
        await user.press("f12", "f9")
        await user.sees("In: Cat")
        assert user.line == "44" and "[b]" not in user.screen
        await user.press("f5")
        await user.sees("Ann, Bob, Cat,")
        await user.press("shift+tab", "enter", "down", "down", "enter")
        await user.sees("Cat: no character yet")
        gm("character Cat troll atk=1")
        await user.sees("Cat: Troll")


def test_serve_says_when_the_last_port_is_taken(gm, servers):
    with socket.create_server(("127.0.0.1", address.last_port(gm.session.id))):
        command, pipe = [*PROGRAM, "serve", "night", "--attached"], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as server:
            assert server.stdout.readline().startswith("http://")
            assert "phones must scan again" in server.communicate()[1]


async def test_a_visitor_from_another_host_ends_the_firewall_hint(gm, servers, monkeypatch):
    # Loopback stands for a phone, since the screen is told that this machine is elsewhere.
    monkeypatch.setattr(sharing, "_LOOPBACK", "localhost")
    monkeypatch.setattr(address, "lan_hosts", lambda: ["localhost"])
    monkeypatch.setattr(sharing, "PATIENCE_SECONDS", 0)
    async with using(gm) as user:
        await user.type("share lan\n")
        await user.sees("No phone has connected")
        assert status_of(f"{shown_url(user)}events") == 200
        await user.press("escape")
        await user.sees("shared · saved")
