"""Real Chromium, in which each page is a device of its own."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = (390, 844)
expect.set_options(timeout=8_000)


@contextmanager
def browsing():
    """Gives a function that opens an address on a new device. A script's error is a failure."""
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])

        def device(url, size=PHONE, **options):
            context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.set_default_timeout(10_000)
            page = context.new_page()
            page.goto(url)
            expect(page.locator(".headline:visible")).to_be_visible()
            return page

        yield device
        browser.close()
    assert not faults


def button(page, name):
    return page.get_by_role("button", name=str(name), exact=True)


def tap(page, *names):
    for name in names:
        button(page, name).click()
    return page


def sit(page, *names):
    for name in names:
        expect(button(tap(page, name), f"Leave {name}'s seat")).to_be_visible()
    return page


def arrive(page, name):
    page.get_by_label("Your name", exact=True).fill(name)
    return tap(page, "Join")


def enter(page, *names):
    """Tap, and wait until the phone says that it is entered."""
    with page.expect_response("**/answer") as sent:
        tap(page, *names)
    assert sent.value.json() == {"ok": True}
    expect(page.get_by_role("status")).not_to_contain_text("ending…")
    return page
