import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.gm import GM

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="the long tests, and longer random ones")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        for item in items:
            if item.get_closest_marker("long"):
                item.add_marker(pytest.mark.skip(reason="it runs only with --long"))


def pytest_collection_finish():
    # Otherwise the garbage collector goes through every imported module again and again.
    gc.freeze()


@pytest.fixture
def long_run(request):
    return request.config.getoption("--long")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder and a working folder of its own."""
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def gm():
    keeper = GM("night")
    yield keeper
    keeper.session.close()
