import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from support.paths import ROOT
from support.postgres import Postgres, what_is_missing

PUBLIC = ROOT.parent / "shared" / "public"
SERVERS = {"browser", "server", "postgres"}

# A shell's background job ignores Ctrl-C, and so would the programs that tests send it to.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

# By default, going over the tests and the loaded games again and again takes a fifth of the time.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _apart_from_the_users_data(tmp_path_factory):
    """Weights that the user has trained would change how the engine plays in a test."""
    folder = tmp_path_factory.mktemp("data")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(name, str(folder))
        yield


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    """An empty one, for this process and those that it starts."""
    for name in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def public():
    """Other people's test data, which is read where it lies."""
    if not PUBLIC.is_dir():
        pytest.skip("the public test data is not in ../shared/public")
    return PUBLIC


@pytest.fixture(scope="session")
def postgres():
    """A test that stops it must start it again."""
    if missing := what_is_missing():
        pytest.skip(missing)
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database(request, tmp_path):
    """An empty database of each kind, as `--db` names it."""
    if request.param == "sqlite":
        return str(tmp_path / "games.db")
    return request.getfixturevalue("postgres").new_database()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_configure(config):
    if config.option.quick:
        chosen = config.option.markexpr
        config.option.markexpr = f"not slow and ({chosen})" if chosen else "not slow"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test with a server is slow. So is each test in a file that starts servers of its own."""
    with_servers = set()
    for item in items:
        if SERVERS.intersection(item.fixturenames) or hasattr(item.module, "Server"):
            item.add_marker("slow")
            with_servers.add(item.path)
    # Workers take whole files. The long ones go first, so that the workers finish together.
    with_slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (item.path not in with_servers, item.path not in with_slow))


def pytest_collection_finish():
    """The modules and the tests stay to the end, so no search for garbage need look at them."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"a test may not skip in CI: {report.longrepr}"
    return report


def pytest_make_parametrize_id(val):
    """Gzip data holds the time, and parallel workers must agree on every test's name."""
    return "gzip" if isinstance(val, bytes) and val.startswith(b"\x1f\x8b") else None
