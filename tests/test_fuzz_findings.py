"""The fuzz targets hold for their seeds, and for every input that once broke them."""

from pathlib import Path

import pytest

import targets

FINDINGS = sorted((Path(__file__).parent / "cases" / "fuzz").iterdir())


@pytest.mark.parametrize("target", targets.TARGETS)
def test_the_seeds_pass(target):
    seeds = targets.seeds(target)
    assert len(seeds) >= 6
    for seed in seeds:
        targets.try_input(target, seed)


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: path.name[:20])
def test_an_input_that_the_fuzzer_found(path):
    targets.try_input(path.name.split("-")[0], path.read_bytes())
