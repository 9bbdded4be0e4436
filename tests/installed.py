"""Run by CI outside the checkout: the screen and the page have all their files when installed."""

import asyncio
from importlib.resources import files

from companion.session import folder
from companion.session.open_session import OpenSession
from companion.tui.app import Companion
from companion.web.server import FILES


async def play():
    session = OpenSession(folder.locate("night"))
    async with Companion(session).run_test() as pilot:
        await pilot.press(*"rematch", "enter", *"444", "enter")
        assert session.state()["pot"] == 3


if __name__ == "__main__":
    assert "site-packages" in str(files("companion"))
    assert all((files("companion.web") / "static" / name).is_file() for name, _ in FILES.values())
    asyncio.run(play())
