"""The real server as a process, on loopback."""

import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.gm import PROGRAM


@contextmanager
def serving(session, *options, port=0, program=PROGRAM):
    command = [*program, "serve", str(session), "--port", str(port), *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            process.url = process.stdout.readline().strip()
            process.address = urlsplit(process.url)
            yield process
        finally:
            process.kill()
        assert process.stderr.read() == ""


def connected(server, request=b""):
    connection = socket.create_connection(("127.0.0.1", server.address.port), timeout=30)
    connection.sendall(request)
    return connection


def viewer(server):
    """A raw stream of the page's events."""
    request = f"GET {server.address.path}events HTTP/1.1\r\nHost: table\r\n\r\n"
    with connected(server, request.encode()) as connection:
        return connection.makefile("rb")


def next_view(stream):
    return next(line[6:] for line in stream if line.startswith(b"data: {"))
