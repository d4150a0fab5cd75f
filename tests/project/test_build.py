"""Which modules the build compiles, and when it does so again."""

import runpy
import shutil
import tomllib

import pytest

from support.paths import ROOT


@pytest.fixture
def compiled(monkeypatch):
    def find(root):
        monkeypatch.chdir(root)
        return runpy.run_path(str(ROOT / "build_backend" / "amalgamate.py"))["COMPILED"]

    return find


def test_a_new_module_in_the_core_is_compiled_after_what_it_imports(compiled, tmp_path):
    core = shutil.copytree(ROOT / "src/veldheer/core", tmp_path / "src/veldheer/core")
    (core / "added.py").write_text("from veldheer.core.perft import perft\n")
    modules = compiled(tmp_path)
    assert modules.index("core.added") > modules.index("core.perft")


def test_uv_watches_every_folder_with_a_compiled_module(compiled):
    keys = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["uv"]["cache-keys"]
    folders = ",".join(sorted({module.partition(".")[0] for module in compiled(ROOT)}))
    assert {"file": f"src/veldheer/{{{folders}}}/**/*.{{py,pxd,h}}"} in keys
