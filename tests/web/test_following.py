"""An address belongs to one session: the page follows it, or says that it has gone."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.cli.in_process import companion
from tests.gm import GM
from tests.web.serving import Phone, answer_to, serving
from tests.web.test_server import fetch

pytestmark = pytest.mark.slow

OTHER_NIGHT = b"new well Cat Dan\nnote for our eyes only\n"


@pytest.mark.parametrize("options", [[], ["--play"]])
@pytest.mark.long
def test_the_page_follows_a_rename_and_says_when_the_session_is_deleted(gm, device, options):
    gm("new well Ann Bob").session.close()
    shutil.copy(gm.path, gm.path.with_name("backup.db"))
    with serving("night", *options) as server:
        page, log = device(server.url), f"{server.address.path}log.md"
        companion("rename", "night", "friday")
        companion("enter", "night", stdin=OTHER_NIGHT)
        companion("enter", "friday", stdin=b"note still us\n")
        expect(page.locator("#log")).to_contain_text("still us")
        assert "still us" in fetch(server, log)[2]

        companion("delete", "friday", "--yes")
        expect(page.get_by_role("alert")).to_contain_text("has been deleted")
        expect(page.locator(".headline:visible")).to_have_count(0)
        shutil.copy(gm.path, gm.path.with_name("friday.db"))
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("has been deleted")
        assert fetch(server, log)[0] == 410
    assert sorted(p.stem for p in gm.path.parent.glob("*.db")) == ["backup", "friday", "night"]


def test_another_session_copied_over_the_file_is_never_shown(gm, device):
    own = gm("new well Ann Bob").path.read_bytes()
    companion("enter", "other", stdin=OTHER_NIGHT)
    with serving("night") as server:
        page = device(server.url)
        shutil.copy(gm.path.with_name("other.db"), gm.path)
        expect(page.get_by_role("alert")).to_contain_text("has been deleted")
        assert fetch(server, f"{server.address.path}log.md")[0] == 410
        gm.path.write_bytes(own)
        expect(page.locator(".headline")).to_be_visible()
        expect(page.locator("#seats")).to_contain_text("Ann")


def test_a_phone_writes_to_the_renamed_session(gm):
    gm("new well Ann Bob").session.close()
    with serving("night", "--play") as server:
        ann = Phone(server).sit("ann")
        body = answer_to(ann.look()["asks"][0], [4, 4, 2])
        renamed = gm.path.rename(gm.path.with_name("friday.db"))
        assert ann.post("answer", body) == 200
    assert list(renamed.parent.glob("*.db")) == [renamed]
    assert GM("friday").chips == [9, 8]
