import pytest


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    """An empty one, for this process and those that it starts."""
    for name in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "data"))
    return tmp_path / "data"
