"""A bad network, a server that is killed and a racing GM lose no answer and double none."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random

import pytest

from companion import Refusal
from companion.session.devices.lobby import Admission, Lobby
from tests import random_play
from tests.web.serving import Phone, answer_to, patched, serving

pytestmark = pytest.mark.slow

PLAYERS = ("ann", "bob", "cat")
UNLIMITED = patched(writes={"DEVICE_BURST": 10**6, "OVERALL_BURST": 10**6})


@dataclass
class Request:
    phone: Phone
    action: str
    body: dict
    # The final replies that its copies have had.
    replies: set = field(default_factory=set)

    def deliver(self, delay=0, hear=True):
        time.sleep(delay)
        with suppress(OSError, HTTPException), self.phone.connection() as connection:
            self.phone.send(connection, self.action, self.body)
            if hear and (response := connection.getresponse()).status != 503:
                self.replies.add(response.status)


def taps(rng, phone):
    """What one player sends on looking at the page: sometimes two taps for the one question."""
    view = phone.look()
    if view["undo"] and rng.random() < 0.15:
        yield Request(phone, "undo", {"id": str(rng.random()), "token": view["undo"]["token"]})
    for own in view["lobby"]["own"] if rng.random() < 0.1 else ():
        body = {"id": str(rng.random()), "player": own["id"], "token": own["token"]}
        yield Request(phone, "build", body | {"source": "surprise"})
    for ask in view["asks"]:
        for _ in range(rng.choice((1, 1, 2))):
            if ask["rolls"]:
                roll = ask["rolls"][0]
                body = answer_to(ask, [rng.randint(1, roll["sides"]) for _ in range(roll["count"])])
            else:
                body = answer_to(ask, []) | {"offer": rng.choice(ask["offers"])["id"]}
            yield Request(phone, "answer", body)


def let_in(rng, gm, admitted):
    if rng.random() < 0.3:
        lobby = Lobby(gm.session)
        admitted += lobby.admit(lobby.names(Admission.WAITING))


def keyboard(rng, gm):
    with suppress(Refusal):  # A phone got there first.
        gm.session.file.refresh()
        if gm.state["prompt"] is None:
            gm(f"new {rng.choice(('well', 'duel'))} Ann Bob Cat")
        elif rng.random() < 0.3:
            gm(random_play.answer(rng, gm.state["prompt"]))


@pytest.mark.long
def test_no_acknowledged_answer_is_lost_and_none_is_applied_twice(gm):
    rng, phones, requests, admitted = Random(7), [], [], []
    gm.seat("elf wizard atk=3", "human priest atk=2", "dwarf warrior atk=4")
    gm("new duel Ann Bob Cat")
    for _ in range(40):
        with serving("night", "--play", program=UNLIMITED) as server, ThreadPoolExecutor(8) as net:
            phones = phones or [Phone(server).sit(player) for player in PLAYERS]
            for phone in phones:
                phone.address = server.address
            # A refused request is not sent again, and its copies die with the server.
            refused_earlier = {id(request) for request in requests if 409 in request.replies}
            for lap in range(20, 0, -1):
                fresh = [request for phone in phones for request in taps(rng, phone)]
                if lap % 8 == 0 and len(phones) < 12:
                    phones.append(Phone(server))
                    arrival = {"id": str(rng.random()), "name": f"Guest {len(phones)}"}
                    fresh.append(Request(phones[-1], "arrive", arrival))
                late = rng.sample(requests, min(2, len(requests)))
                late = [request for request in late if id(request) not in refused_earlier]
                late += [request for request in requests if not request.replies]
                requests += fresh
                copies = late + [r for r in fresh for _ in range(rng.choice((0, 1, 1, 2, 3)))]
                rng.shuffle(copies)
                sent = [
                    net.submit(r.deliver, rng.random() / 100, rng.random() < 0.8) for r in copies
                ]
                keyboard(rng, gm)
                let_in(rng, gm, admitted)
                if lap == 1:
                    time.sleep(rng.random() / 60)
                    server.kill()
                for copy in sent:
                    copy.result()
    with serving("night", "--play", program=UNLIMITED) as server:
        for request in requests:
            request.phone.address = server.address
            if not request.replies:
                request.deliver()

    assert {frozenset(request.replies) for request in requests} == {
        frozenset({200}),
        frozenset({409}),
    }
    arrived = [request.body["name"] for request in requests if request.action == "arrive"]
    assert sorted(admitted + Lobby(gm.session).names(Admission.WAITING)) == sorted(arrived)
    acknowledged = [r for r in requests if r.replies == {200} and r.action != "arrive"]
    events = [json.loads(record.data) for record in gm.restart().session.file.records()]
    stored = Counter(event["by"]["request"] for event in events if "by" in event)
    assert stored == Counter(request.body["id"] for request in acknowledged)
    # A character's token comes again if chance picks the same character.
    played = [request for request in acknowledged if request.action != "build"]
    meant = {(request.phone.cookie, request.body["token"]) for request in played}
    assert len(meant) == len(played) > 20
    assert sum(request.action == "build" for request in acknowledged) > 5
