from typing import Literal

import pytest

from companion.engine.replay.entry import Entry


class Unspelled(Entry):
    type: Literal["cheer"] = "cheer"

    def apply(self, projector):
        pass


class Spelled(Unspelled):
    def spell(self, before):
        return "cheer"


def test_an_entry_that_cannot_be_spelled_cannot_be_made():
    with pytest.raises(TypeError, match=r"abstract.*spell"):
        Unspelled()
    assert Spelled().type == "cheer"
