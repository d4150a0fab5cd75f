"""Builds Veldheer in other ways, installs each outside the checkout, and tests it there."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, str(ROOT / "run"), "uv"]
# The signatures show that the search and the weights give the same numbers in every build.
CORE_TESTS = ["board/test_cases.py", "core/test_properties.py", "engine/test_signatures.py"]
# These show that the package has its templates, scripts, migrations and catalogue.
INSTALLED_TESTS = [
    "board/test_cases.py",
    "engine/test_signatures.py",
    "cli/test_terminal.py",
    "web/test_api.py",
    "web/test_start_page.py::test_a_shuffled_start_is_chosen_by_number",
]


class Build(NamedTuple):
    variables: dict[str, str]
    tests: list[str]


BUILDS = {
    "wheel": Build({}, INSTALLED_TESTS),
    "whole": Build({}, ["."]),
    # Of the last commit.
    "git": Build({}, INSTALLED_TESTS),
    # As on a machine without a C compiler.
    "zig": Build({"CC": "no-such-compiler"}, INSTALLED_TESTS),
    "two-words": Build({"VELDHEER_TWO_WORDS": "1"}, CORE_TESTS),
}


def run(*command: str | Path, variables: dict[str, str] | None = None) -> None:
    if subprocess.run(command, env=os.environ | (variables or {}), cwd=ROOT).returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")


def check(name: str, interpreter: str, folder: Path) -> None:
    build = BUILDS[name]
    package: str | Path = f"git+{ROOT.as_uri()}"
    if name != "git":
        options = ["--quiet", "--python", interpreter, "--out-dir", str(folder)]
        run(*UV, "build", *options, variables=build.variables)
        (package,) = folder.glob("*.whl")
    python = folder / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(*UV, "venv", "--quiet", "--python", interpreter, folder / "env")
    run(*UV, "pip", "install", "--quiet", "--python", python, "--group", "test", package)
    tests = [ROOT / "tests" / test for test in build.tests]
    run(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-n", "2", *tests)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=BUILDS)
    parser.add_argument("--python", default=sys.executable, help="its path, or a version for uv")
    arguments = parser.parse_args()
    for name in arguments.names:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            check(name, arguments.python, Path(folder))


if __name__ == "__main__":
    main()
