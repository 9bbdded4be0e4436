"""The base of what a phone may post."""

from typing import Annotated

from pydantic import Field

from companion.web.feed import Feed
from events.frozen import Frozen

Id = Annotated[str, Field(pattern=r"^[!-~]{1,64}$")]


class Body(Frozen):
    def carry_out(self, feed: Feed, device: str) -> object:
        """Do what it asks. Anything that is returned goes to the phone as the reply's `result`."""
        raise NotImplementedError


class OnceBody(Body):
    """A request with an id of the phone's choosing, whose every copy gets the same answer."""

    id: Id
