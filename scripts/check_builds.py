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
CORE_TESTS = ["test_cases.py", "test_properties.py", "test_signatures.py"]
# These show that the package has its templates, scripts, migrations and catalogue.
INSTALLED_TESTS = [
    "test_cases.py",
    "test_signatures.py",
    "test_terminal.py",
    "web/test_api.py",
    "web/test_start_page.py::test_a_shuffled_start_is_chosen_by_number",
]
ALL_BUT_BROWSER = [path.name for path in (ROOT / "tests").glob("test_*.py")] + [
    "rules",
    "records",
    "lab/test_training.py",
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
    # Needs Linux and GCC.
    "sanitizers": Build({"VELDHEER_SANITIZE": "1"}, ALL_BUT_BROWSER),
}


def run(*command: str | Path, variables: dict[str, str] | None = None) -> None:
    if subprocess.run(command, env=os.environ | (variables or {}), cwd=ROOT).returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")


def sanitizer_runtime() -> dict[str, str]:
    """Python itself is built without the sanitizers, and keeps memory until it exits."""
    library = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    return {"LD_PRELOAD": library, "ASAN_OPTIONS": "detect_leaks=0", "PYTHONMALLOC": "malloc"}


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
    # A sanitizer's report must reach the terminal, also when it ends the process.
    pytest = ["-m", "pytest", "-q", "-p", "no:cacheprovider", "--capture=sys", "-n", "2"]
    if name == "sanitizers":
        # AddressSanitizer reserves terabytes of addresses, so it cannot start under such a cap.
        pytest += ["-k", "not under_a_memory_cap"]
    run(python, *pytest, *tests, variables=sanitizer_runtime() if name == "sanitizers" else {})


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
