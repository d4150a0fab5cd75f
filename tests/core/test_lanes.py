"""The NEON code gives the numbers of the portable code, and of this machine's vector code."""

import shutil
import subprocess

import pytest

from support.paths import ROOT, TESTS

ARM_COMPILER, EMULATOR = "aarch64-linux-gnu-gcc", "qemu-aarch64"


def results(program, compiler, *emulator):
    source, core = TESTS / "core" / "lanes_check.c", ROOT / "src" / "veldheer" / "core"
    options = ["-O2", "-Wall", "-Werror", *(["-static"] if emulator else [])]
    subprocess.run([compiler, *options, "-I", core, source, "-o", program], check=True)
    output = subprocess.check_output([*emulator, program], text=True)
    return [line.split() for line in output.splitlines()]


@pytest.mark.slow
@pytest.mark.skipif(
    not all(map(shutil.which, ["cc", ARM_COMPILER, EMULATOR])),
    reason=f"needs cc, {ARM_COMPILER} and {EMULATOR}",
)
def test_neon_gives_the_same_numbers(tmp_path):
    portable, neon = results(tmp_path / "arm", ARM_COMPILER, EMULATOR)
    assert (portable[0], neon[0], len(neon)) == ("portable", "vectors", 6)
    for other in (portable, *results(tmp_path / "host", "cc")):
        assert neon[1:] == other[1:]
