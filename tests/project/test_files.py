import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from veldheer import VeldheerError
from veldheer.files import replacing


@pytest.fixture
def path(tmp_path):
    (tmp_path / "club.pgn").write_text("old")
    return tmp_path / "club.pgn"


def rewrite(path, meanwhile=lambda: None):
    with replacing(path) as draft:
        draft.write_text("new")
        return meanwhile()


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def test_the_file_changes_only_when_the_draft_is_finished(path):
    assert rewrite(path, path.read_text) == "old"
    assert contents(path.parent) == {"club.pgn": "new"}


def test_a_failure_leaves_the_old_file_and_no_draft(path):
    with pytest.raises(ZeroDivisionError):
        rewrite(path, lambda: 1 / 0)
    assert contents(path.parent) == {"club.pgn": "old"}


@pytest.mark.parametrize("name", ["missing/new.pgn", "club.pgn/new.pgn", "folder"])
def test_a_place_that_cannot_be_written_is_refused_by_name(path, name):
    (path.parent / "folder").mkdir()
    with pytest.raises(VeldheerError, match=r"(new\.pgn|folder) cannot be written \(.+\)"):
        rewrite(path.parent / name)
    assert sorted(file.name for file in path.parent.iterdir()) == ["club.pgn", "folder"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and permissions")
def test_a_link_stays_a_link_and_a_file_keeps_its_permissions(path):
    link = path.with_name("link.pgn")
    link.symlink_to(path)
    path.chmod(0o600)
    rewrite(link)
    assert (link.is_symlink(), path.read_text()) == (True, "new")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_any_thread_may_write(path):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(rewrite, path).result()
    assert path.read_text() == "new"


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.default_int_handler])
def test_a_programs_own_answer_to_being_stopped_is_left_alone(path, handler):
    before = signal.signal(signal.SIGTERM, handler)
    try:
        meanwhile = rewrite(path, lambda: signal.getsignal(signal.SIGTERM))
        assert (meanwhile == handler) == (handler != signal.SIG_DFL)
        assert signal.getsignal(signal.SIGTERM) == handler
    finally:
        signal.signal(signal.SIGTERM, before)


def test_importing_the_library_does_not_load_it():
    code = "import sys, veldheer; sys.exit('veldheer.files' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
