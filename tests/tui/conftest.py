from functools import partial

import pytest

from companion.reports.odds.forecast import Forecast


@pytest.fixture(autouse=True)
def short_forecasts(monkeypatch):
    """Textual's pilot waits for an idle process after each key, which a full forecast delays."""
    monkeypatch.setattr("companion.tui.background.Forecast", partial(Forecast, plays=200))


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    """What has been copied. The real clipboard is left alone."""
    copied = []
    monkeypatch.setattr("pyperclip.copy", copied.append)
    monkeypatch.setattr("pyperclip.paste", lambda: copied[-1] if copied else "")
    return copied
