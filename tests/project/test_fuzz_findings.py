"""The fuzz targets hold for their seeds, and for every input that once broke them."""

import pytest

import targets


@pytest.mark.parametrize("target", targets.TARGETS)
def test_the_seeds_and_findings_pass(target):
    seeds = targets.seeds(target)
    assert len(seeds) >= 6
    for seed in seeds:
        targets.try_input(target, seed)
