import pytest

from support.club import Club


@pytest.fixture
def club(database):
    """On each kind of database."""
    with Club(database) as club:
        yield club


@pytest.fixture
def small_club(tmp_path):
    """For what does not depend on the kind."""
    with Club(tmp_path / "new folder" / "games.db") as club:
        yield club
