"""Fuzzes one reader with atheris.

    ./run uv run --group fuzz fuzz/fuzz.py fen|san|pgn|kif|csa|definition [SECONDS]

An input that fails is saved in tests/cases/fuzz/, where the tests pick it up. Coverage comes from
the Python modules; to steer by the compiled ones too, build them with Clang's
`-fsanitize=fuzzer-no-link` as atheris's documentation describes.
"""

import importlib
import pkgutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import atheris


def main() -> None:
    with atheris.instrument_imports(include=["veldheer"]):
        import targets

        # Those that would load on first use, when nothing instruments them any more.
        for package in ("board", "records", "rules"):
            folder = str(targets.ROOT.joinpath("src", "veldheer", package))
            for module in pkgutil.walk_packages([folder], f"veldheer.{package}."):
                importlib.import_module(module.name)

    target, seconds = [*sys.argv[1:], "180"][:2] if sys.argv[1:] else ("", "")
    if target not in targets.TARGETS:
        sys.exit(__doc__)
    findings = targets.FINDINGS
    findings.mkdir(exist_ok=True)
    corpus = Path(tempfile.mkdtemp(prefix="veldheer-fuzz-"))
    for number, seed in enumerate(targets.seeds(target)):
        (corpus / str(number)).write_bytes(seed)
    options = [
        f"-max_total_time={seconds}",
        "-timeout=10",
        f"-artifact_prefix={findings}/{target}-",
    ]
    atheris.Setup([sys.argv[0], *options, str(corpus)], partial(targets.try_input, target))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
