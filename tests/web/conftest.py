import pytest

from tests.web.browsing import CHROMIUM, browsing


@pytest.fixture
def device():
    if not CHROMIUM:
        pytest.skip("there is no chromium on the PATH")
    with browsing() as opener:
        yield opener
