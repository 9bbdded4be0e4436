"""The real server as a process, on loopback."""

import json
import secrets
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.gm import PROGRAM


@contextmanager
def serving(session, *options, port=0, program=PROGRAM):
    command = [*program, "serve", str(session), "--port", str(port), *options]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            process.url = process.watch_url = process.stdout.readline().strip()
            if "--play" in options:
                process.watch_url = process.stdout.readline().strip()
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


def patched(**constants):
    """The program, with constants of its web modules changed: writes={"DEVICE_BURST": 1}."""
    lines = [
        f"import companion.web.{module} as m; m.{name} = {value!r}"
        for module, values in constants.items()
        for name, value in values.items()
    ]
    return [PROGRAM[0], "-c", "; ".join([*lines, "import companion.__main__"])]


class Phone:
    """A device that speaks to the play address, and keeps its cookie."""

    def __init__(self, server):
        self.address, self.cookie = server.address, ""
        self.look()

    def connection(self):
        return closing(HTTPConnection("127.0.0.1", self.address.port, timeout=30))

    @contextmanager
    def stream(self):
        with self.connection() as connection:
            connection.request("GET", f"{self.address.path}events", headers={"Cookie": self.cookie})
            with connection.getresponse() as response:
                self.set_cookie = response.headers["Set-Cookie"]
                self.cookie = self.set_cookie.partition(";")[0]
                yield response

    def look(self):
        with self.stream() as stream:
            return json.loads(next_view(stream))["play"]

    def send(self, connection, action, body, headers=None):
        usual = {
            "Cookie": self.cookie,
            "Content-Type": "application/json",
            "Origin": f"http://{self.address.netloc}",
        }
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request("POST", self.address.path + action, data, usual | (headers or {}))

    def post(self, action, body, headers=None):
        """The status. The reply's `error` and `result` are kept."""
        with self.connection() as connection:
            self.send(connection, action, body, headers)
            response = connection.getresponse()
            reply = json.load(response)
        self.error, self.result = reply.get("error"), reply.get("result")
        assert reply["ok"] == (response.status == 200) == (not self.error)
        return response.status

    def sit(self, *players):
        for player in players:
            assert self.post("seat", {"player": player, "take": True}) == 200
        return self

    def arrive(self, name):
        return self.post("arrive", {"id": secrets.token_hex(8), "name": name})

    def build(self, **fields):
        own = self.look()["lobby"]["own"][0]
        body = {"id": secrets.token_hex(8), "player": own["id"], "token": own["token"]}
        return self.post("build", body | fields)

    def sees(self, condition):
        """Waits for its part of the view to meet a condition, and returns that part."""
        deadline = time.monotonic() + 30
        while not condition(play := self.look()):
            assert time.monotonic() < deadline, play
            time.sleep(0.02)
        return play

    def answer(self, *faces):
        """The body that answers what it is asked now."""
        return answer_to(self.look()["asks"][0], faces)


def answer_to(ask, faces):
    return {"id": secrets.token_hex(8), "token": ask["token"], "roll": 0, "faces": list(faces)}
