"""Which Python `./run` builds with."""

import os
import runpy
import sys

import pytest

from support.paths import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")


@pytest.fixture
def choose(tmp_path, monkeypatch):
    """Takes stand-in Pythons by name, each with the version for which it can build, if any."""
    python_choice = runpy.run_path(str(ROOT / "run"))["python_choice"]
    monkeypatch.setitem(python_choice.__globals__, "VENV_PYTHON", tmp_path / "earlier")
    monkeypatch.setenv("PATH", str(tmp_path))

    def choose(pythons):
        for name, version in pythons.items():
            (tmp_path / name).write_text(f"#!/bin/sh\necho {version}\n")
            (tmp_path / name).chmod(0o755)
        if "starter" in pythons:
            monkeypatch.setattr(sys, "executable", str(tmp_path / "starter"))
        return python_choice()

    return choose


def test_the_python_that_runs_the_tests_is_taken(choose):
    assert choose({}) == {"UV_PYTHON": sys.executable}


@pytest.mark.parametrize(
    ("pythons", "chosen"),
    [
        ({"starter": "3.12", "python3.14": "3.14"}, "starter"),
        ({"starter": "3.12", "earlier": "3.11"}, "earlier"),
        ({"starter": "3.12", "earlier": "3.99"}, "starter"),
        ({"starter": "3.99", "python3.11": "3.11", "python3.14": "3.14"}, "python3.14"),
        ({"starter": "", "python3.11": "3.11", "python3.14": ""}, "python3.11"),
    ],
)
def test_only_a_supported_python_with_headers_is_taken(choose, tmp_path, pythons, chosen):
    assert choose(pythons) == {"UV_PYTHON": os.fspath(tmp_path / chosen)}


def test_without_one_uv_fetches_a_supported_version(choose):
    assert choose({"starter": "3.99"}) == {
        "UV_PYTHON": "cpython>=3.11,<=3.15.99",
        "UV_MANAGED_PYTHON": "1",
    }
