"""The routes by which a phone takes a seat, answers and undoes."""

from time import monotonic
from typing import Annotated

from aiohttp import web
from msgspec import to_builtins
from pydantic import Field, ValidationError

from companion.errors import CompanionError, Refusal
from companion.web import guards
from companion.web.ask_views import ask_view
from companion.web.body import Body, Id, OnceBody
from companion.web.devices import device_of
from companion.web.feed import GONE, Feed
from companion.web.guards import RateLimit, Rejected
from companion.web.lobby_writes import LOBBY_BODIES
from companion.web.model import AskView
from events.envelope import Origin

DEVICE_BURST, DEVICE_PER_SECOND = 40, 10
OVERALL_BURST, OVERALL_PER_SECOND = 120, 60
# Waiting for a locked file holds up every viewer, so after a failure none is tried for this long.
BACK_OFF_SECONDS = 1.0
REFUSALS_KEPT = 5000


class SeatBody(Body):
    player: Annotated[str, Field(min_length=1)]
    take: bool

    def carry_out(self, feed: Feed, device: str) -> None:
        if self.take:
            feed.lobby.lobby.take_seat(self.player, device)
        else:
            feed.seats.free(self.player, device)
        feed.read_seats()


class AnswerBody(OnceBody):
    token: Id
    roll: int = 0
    faces: tuple[int, ...] = ()
    offer: str = ""
    figure: int | None = None
    # For a late ability: its id, and the faces and words that were given for it before these.
    earlier: tuple[int | str, ...] = ()

    def carry_out(self, feed: Feed, device: str) -> AskView | None:
        following = feed.phones.answer(
            Origin(device=device, request=self.id),
            feed.seats.held_by(device),
            self.token,
            roll=self.roll,
            faces=self.faces,
            offer=self.offer,
            figure=self.figure,
            earlier=self.earlier,
        )
        return ask_view(following, self.token, feed.session.table.shown_name) if following else None


class UndoBody(OnceBody):
    token: Id

    def carry_out(self, feed: Feed, device: str) -> None:
        origin = Origin(device=device, request=self.id)
        feed.phones.undo(origin, feed.seats.held_by(device), self.token)


BODIES: dict[str, type[Body]] = {
    "seat": SeatBody,
    "answer": AnswerBody,
    "undo": UndoBody,
    **LOBBY_BODIES,
}


class Writes:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._each = RateLimit(burst=DEVICE_BURST, per_second=DEVICE_PER_SECOND)
        self._overall = RateLimit(burst=OVERALL_BURST, per_second=OVERALL_PER_SECOND)
        self._failure, self._retry_at = "", 0.0
        # A question can come round again, and a late copy of a refused answer must not enter it.
        self._refused: dict[tuple[str, str], str] = {}

    async def handle(self, request: web.Request) -> web.Response:
        try:
            guards.check_origin(request)
            device = self._admit(request)
            body = _parse(BODIES[request.match_info["action"]], await guards.read_body(request))
            result = self._carry_out(body, device)
        except Rejected as rejected:
            # The page shows a refusal only until the table moves on from this step.
            reply = {"ok": False, "error": str(rejected), "step": self._feed.session.history.seq}
            response = web.json_response(reply, status=rejected.status)
            if rejected.status in (429, 503):
                response.headers["Retry-After"] = "1"
            if not request.content.at_eof():
                response.force_close()
            return response
        return web.json_response({"ok": True} | ({"result": to_builtins(result)} if result else {}))

    def _admit(self, request: web.Request) -> str:
        device = device_of(request)
        if device is None:
            raise Rejected(403, "Playing needs a cookie: allow cookies, and reload the page")
        # Devices without a seat share an allowance of their own, and cannot use up the players'.
        seated = device in self._feed.holders.values()
        if not (self._each.allows(device) and self._overall.allows(seated)):
            raise Rejected(429, "Too many requests: wait a moment")
        return device

    def _carry_out(self, body: Body, device: str) -> object:
        """Nothing here awaits, so requests never interleave and none is cancelled half-way."""
        if monotonic() < self._retry_at:
            raise Rejected(503, self._failure)
        self._feed.refresh()
        if self._feed.gone:
            raise Rejected(409, GONE)
        key = (device, body.model_dump_json()) if isinstance(body, OnceBody) else None
        if key in self._refused:
            raise Rejected(409, self._refused[key])
        try:
            self._feed.session.file.catch_up()  # Seats go by the players' ids as they are now.
            return body.carry_out(self._feed, device)
        except Refusal as refusal:
            if key:
                self._refused[key] = str(refusal)
                if len(self._refused) > REFUSALS_KEPT:
                    del self._refused[next(iter(self._refused))]
            raise Rejected(409, str(refusal)) from None
        except CompanionError as error:
            # The cause follows the path of the file, which is none of a phone's business.
            self._failure = f"It cannot be saved just now: {str(error).rpartition(': ')[2]}"
            self._retry_at = monotonic() + BACK_OFF_SECONDS
            raise Rejected(503, self._failure) from None
        finally:
            self._feed.update()


def _parse(model: type[Body], body: bytes) -> Body:
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "body"
        raise Rejected(400, f"The request is malformed ({where}): {first['msg']}") from None
