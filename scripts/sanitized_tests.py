"""Runs pytest with these arguments, on a core built with AddressSanitizer and UBSan.

It needs Linux and GCC. The checkout's own core is left as it is.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, str(ROOT / "run"), "uv"]


def install(folder: Path) -> Path:
    """From a copy, so that another build can go on in the checkout."""
    source, target = folder / "source", folder / "installed"
    unneeded = shutil.ignore_patterns(".*", "build", "node_modules", "*.egg-info", "*.so")
    shutil.copytree(ROOT, source, ignore=unneeded)
    options = ["--quiet", "--no-deps", "--python", sys.executable, "--target", str(target)]
    variables = os.environ | {"VELDHEER_SANITIZE": "1"}
    subprocess.run([*UV, "pip", "install", *options, str(source)], env=variables, check=True)
    return target


def sanitizer_runtime() -> dict[str, str]:
    """Python itself is built without the sanitizers, and keeps memory until it exits."""
    library = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    return {"LD_PRELOAD": library, "ASAN_OPTIONS": "detect_leaks=0", "PYTHONMALLOC": "malloc"}


def main(arguments: list[str]) -> int:
    # A sanitizer's report must reach the terminal, also when it ends the process.
    pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--capture=sys"]
    # AddressSanitizer reserves terabytes of addresses, so it cannot start under such a cap.
    pytest += ["-k", "not under_a_memory_cap"]
    with tempfile.TemporaryDirectory() as folder:
        variables = sanitizer_runtime() | {"PYTHONPATH": str(install(Path(folder)))}
        return subprocess.call([*pytest, *arguments], env=os.environ | variables, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
