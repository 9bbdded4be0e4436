"""The routes by which a newcomer gives their name, and a player makes their character."""

from typing import Annotated

from pydantic import Field

from companion.engine.display.form import Form
from companion.errors import Refusal
from companion.session.devices.own_characters import Source
from companion.web.body import Body, Id, OnceBody
from companion.web.feed import Feed
from events.envelope import Origin

Chosen = Annotated[dict[str, tuple[str, ...]], Field(default_factory=dict)]


class ArriveBody(OnceBody):
    # None to stop waiting.
    name: str | None

    def carry_out(self, feed: Feed, device: str) -> dict[str, str] | None:
        """If the name is a player's already, the result is their seat."""
        origin, lobby, player = Origin(device=device, request=self.id), feed.lobby.lobby, None
        if self.name is None:
            lobby.withdraw(origin)
        else:
            player = lobby.arrive(origin, self.name)
        feed.read_seats()
        return {"id": player, "name": feed.session.table.name_of(player)} if player else None


class FormBody(Body):
    """It changes nothing: the result is the character form as it stands for those values."""

    player: str
    values: Chosen
    # If it is given, it seeds values that are picked by chance.
    surprise: str = ""

    def carry_out(self, feed: Feed, device: str) -> Form:
        characters = feed.lobby.characters
        values = characters.surprise(self.surprise) if self.surprise else self.values
        return characters.form(_own_name(feed, device, self.player), values)


class ReadyMadeBody(Body):
    """It changes nothing: the result is the ready-made characters."""

    player: str

    def carry_out(self, feed: Feed, device: str) -> list[dict[str, object]]:
        characters, name = feed.lobby.characters, _own_name(feed, device, self.player)
        ready = characters.known().game.ready_made()
        forms = {gist: characters.form(name, values) for gist, values in ready.items()}
        return [
            {"title": form.title, "gist": g, "values": form.values} for g, form in forms.items()
        ]


class BuildBody(OnceBody):
    player: str
    token: Id
    source: Source = "form"
    values: Chosen

    def carry_out(self, feed: Feed, device: str) -> None:
        origin, name = Origin(device=device, request=self.id), _own_name(feed, device, self.player)
        feed.lobby.characters.save(origin, name, self.token, self.source, self.values)


def _own_name(feed: Feed, device: str, player: str) -> str:
    feed.read_seats()
    if feed.holders.get(player) != device or not (name := feed.lobby.name_of(player)):
        raise Refusal("That seat is not this phone's")
    return name


LOBBY_BODIES: dict[str, type[Body]] = {
    "arrive": ArriveBody,
    "form": FormBody,
    "ready-made": ReadyMadeBody,
    "build": BuildBody,
}
