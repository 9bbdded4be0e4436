"""What twenty viewers on loopback cost the server and the GM, and how soon a tap is seen."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from pathlib import Path
from statistics import median
from threading import Thread
from time import perf_counter

from companion.session.open_session import OpenSession
from tests.benchmarks.screen import QUIET, Night
from tests.benchmarks.timing import SIZES, mib, p95, row, timed
from tests.web.serving import Phone, answer_to, next_view, serving, viewer

VIEWERS = 20


def run(sessions, folder):
    watching(sessions[SIZES[0]], folder)
    playing(sessions[SIZES[0]], folder)


def playing(session, folder):
    with OpenSession(Path(shutil.copy(session, folder / "well.db"))) as well:
        if well.state()["prompt"]:
            well.enter("end")
        well.enter("new well Tam Uma")
    with ExitStack() as stack:
        alone, shared = (Night(well.file.path, folder / f"{n}.db", stack, (80, 24)) for n in "cd")
        server = stack.enter_context(serving(shared.session.file.path, "--play"))
        phone = Phone(server).sit("tam", "uma")
        streams = [stack.enter_context(phone.stream()) for _ in range(VIEWERS)]
        pool = stack.enter_context(ThreadPoolExecutor(1))
        view, to_viewers, to_screen = last_view(streams)[0], [], []
        for _ in range(60):
            while shared.terminal.read(QUIET):
                pass
            # A quiet throw and its undo take turns, so that the game never ends.
            if view["undo"]:
                action, body = "undo", {"id": str(len(to_screen)), "token": view["undo"]["token"]}
            else:
                action, body = "answer", answer_to(view["asks"][0], [4, 4, 2])
            painted, started = pool.submit(end_of_repaint, shared.terminal), perf_counter()
            assert phone.post(action, body) == 200, phone.error
            # A view may also come for another reason, such as a phone that has connected.
            while bool(view["undo"]) == (action == "undo"):
                view, seen = last_view(streams)
            to_viewers.append(seen - started)
            to_screen.append(painted.result() - started)
        row("A tap to the GM's screen, 95th", p95(to_screen), target="150 ms")
        row(f"A tap to the last of {VIEWERS} viewers, 95th", p95(to_viewers), target="150 ms")
        for night in (alone, shared):
            night.session.file.refresh()
        readers = [Thread(target=drain, args=[stream]) for stream in streams]
        for reader in readers:
            reader.start()
        pairs = [(shared.answer(), alone.answer()) for _ in range(60)]
        server.kill()
        for reader in readers:
            reader.join()
    row(
        f"Enter to repaint with play on and {VIEWERS} phones against none, median",
        *map(median, zip(*pairs, strict=True)),
    )


def last_view(streams):
    """The next view of the last stream, and when all of them had theirs."""
    views = [next_view(stream) for stream in streams]
    seen = perf_counter()
    return json.loads(views[-1])["play"], seen


def end_of_repaint(terminal):
    assert terminal.read(30)
    ended = perf_counter()
    while terminal.read(QUIET):
        ended = perf_counter()
    return ended


def watching(session, folder):
    with ExitStack() as stack:
        alone, watched = (Night(session, folder / f"{n}.db", stack, (80, 24)) for n in "ab")
        server = stack.enter_context(serving(watched.session.file.path))
        empty = mib(server, "VmRSS")
        streams = [stack.enter_context(viewer(server)) for _ in range(VIEWERS)]

        def everyone_sees():
            for stream in streams:
                next_view(stream)

        everyone_sees()
        delays = [
            timed(lambda n=n: (watched.session.enter(f"note {n}"), everyone_sees()))
            for n in range(40)
        ]
        for stream in streams:
            Thread(target=drain, args=[stream], daemon=True).start()
        pairs = [(watched.answer(), alone.answer()) for _ in range(60)]
        added = mib(server, "VmRSS") - empty
        server.kill()
    row(f"Memory that {VIEWERS} viewers add", added, None, "20 MiB", "MiB")
    row(f"An entry to the last of {VIEWERS} viewers, 95th", p95(delays), target="500 ms")
    row(
        f"Enter to repaint with {VIEWERS} viewers against none, median",
        *map(median, zip(*pairs, strict=True)),
    )


def drain(stream):
    with suppress(OSError, ValueError, HTTPException):
        while stream.read1():
            pass
