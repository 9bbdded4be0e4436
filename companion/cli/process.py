"""The standard streams and the signals of the process."""

import os
import signal
import sys
from collections.abc import Callable
from io import BufferedWriter, RawIOBase, TextIOWrapper


def prepare_streams() -> None:
    """Make all three streams usable, however the program was started."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123
    # Unbuffered, as under PYTHONUNBUFFERED, Python drops the rest of a short write in silence.
    if isinstance(raw := getattr(sys.stdout, "buffer", None), RawIOBase):
        sys.stdout = TextIOWrapper(BufferedWriter(raw), sys.stdout.encoding, line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # A pipe gets UTF-8 whatever the locale; a terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def discard_output() -> None:
    """Send standard output nowhere, so that what is still buffered cannot fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def on_termination(leave: Callable[[int], object]) -> None:
    """Call `leave` with the exit status on SIGTERM or SIGHUP, unless `nohup` has said not to."""
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda caught, _: leave(128 + caught))
