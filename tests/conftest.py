import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from support.paths import ROOT
from support.postgres import Postgres, what_is_missing

PUBLIC = ROOT.parent / "shared" / "public"

# A shell's background job ignores Ctrl-C, and so would the programs that tests send it to.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """An empty database of each kind, as `--db` names it."""
    if request.param == "sqlite":
        return str(tmp_path / "games.db")
    return request.getfixturevalue("postgres").new_database()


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
