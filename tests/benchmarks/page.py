"""What twenty viewers on loopback cost the server and the GM."""

from contextlib import ExitStack, suppress
from statistics import median
from threading import Thread

from tests.benchmarks.screen import Night
from tests.benchmarks.timing import SIZES, mib, p95, row, timed
from tests.web.serving import next_view, serving, viewer

VIEWERS = 20


def run(sessions, folder):
    session = sessions[SIZES[0]]
    with ExitStack() as stack:
        alone, watched = (Night(session, folder / f"{n}.db", stack, (80, 24)) for n in "ab")
        server = stack.enter_context(serving(watched.table.path))
        empty = mib(server, "VmRSS")
        streams = [stack.enter_context(viewer(server)) for _ in range(VIEWERS)]

        def everyone_sees():
            for stream in streams:
                next_view(stream)

        everyone_sees()
        delays = [
            timed(lambda: (watched.table.enter("note hello"), everyone_sees())) for _ in range(40)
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
    with suppress(OSError, ValueError):
        while stream.read1():
            pass
