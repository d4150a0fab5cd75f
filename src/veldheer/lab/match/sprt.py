"""The sequential probability ratio test, over pairs of games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from veldheer.lab.match.elo import score_of

_PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
# Keeps every outcome possible before it has been seen.
_LEAST_COUNT = 1e-3


@dataclass(frozen=True)
class Sprt:
    """Is the first player `elo0` stronger (H0), or `elo1` (H1)?"""

    elo0: float
    elo1: float
    # The chances of accepting H1 when H0 holds, and the reverse.
    alpha: float = 0.05
    beta: float = 0.05

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def log_likelihood_ratio(self, pairs: Sequence[int]) -> float:
        """`pairs` counts those with 0, ½, 1, 1½ and 2 points."""
        if not any(pairs):
            return 0.0
        counts = [max(count, _LEAST_COUNT) for count in pairs]
        return _best_fit(counts, score_of(self.elo1)) - _best_fit(counts, score_of(self.elo0))

    def accepted(self, pairs: Sequence[int]) -> Literal["H0", "H1"] | None:
        ratio, (lower, upper) = self.log_likelihood_ratio(pairs), self.bounds
        return "H1" if ratio >= upper else "H0" if ratio <= lower else None


def _best_fit(counts: Sequence[float], mean: float) -> float:
    """The log-likelihood, less a constant, of the likeliest distribution that has this mean.

    That one weighs each outcome by count / (1 + tilt * (score - mean)), for the right tilt.
    """
    gaps = [(count, score - mean) for count, score in zip(counts, _PAIR_SCORES, strict=True)]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(48):
        tilt = (low + high) / 2
        if sum(count * gap / (1 + tilt * gap) for count, gap in gaps) > 0:
            low = tilt
        else:
            high = tilt
    return -sum(count * math.log1p(tilt * gap) for count, gap in gaps)
