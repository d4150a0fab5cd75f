"""Rounds of self-play and fitting. All that is finished is kept in a folder, so a run resumes."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from veldheer.board.games import Rules, loaded_game
from veldheer.engine.knowledge import digest_of, weights_for
from veldheer.engine.weights import SUFFIX, Weights
from veldheer.errors import VeldheerError
from veldheer.files import replacing
from veldheer.i18n import Message
from veldheer.lab.training.borrowing import borrow_lanes
from veldheer.lab.training.fitting import can_relearn, fit, mean_error
from veldheer.lab.training.folder import claim_folder, write_whole
from veldheer.lab.training.model import Model
from veldheer.lab.training.samples import Samples, Store, mapped_samples, sample_length
from veldheer.lab.training.selfplay import Batch, play_batch
from veldheer.lab.workers import Workers, as_finished

_BATCH_GAMES = 100
# The first rounds are shorter, each half as long as the next: their games are soon outdated.
_SHORT_ROUNDS = 3
# A round learns from this share of the rounds so far.
_RECENT_SHARE = 0.7
# Kept out of the fitting until the next round, to measure it.
_HELD_OUT_SHARE = 0.05

Activity = Literal["playing", "fitting"]


class Plan(NamedTuple):
    rules: Rules
    rounds: int
    games: int
    nodes: int
    width: int
    seed: int
    # What the first round starts from, instead of the derived values.
    start: Weights | None
    # Whether the network gets and keeps the derived evaluation's terms, however much it learns.
    keeps_terms: bool = False
    # The same rules from other starts, which get their share of the games.
    other_starts: tuple[Rules, ...] = ()

    def games_in(self, number: int) -> int:
        halvings = 0 if self.start else max(0, _SHORT_ROUNDS + 1 - number)
        return max(1, self.games >> halvings)

    @property
    def may_shed_terms(self) -> bool:
        """Counting them takes about two fifths of a search's time.

        With pieces in hand so much hangs on the kings' safety that they earn it.
        """
        return not (self.keeps_terms or loaded_game(self.rules).definition.has_hands)

    def batches(self, number: int, games: int, size: int, weights: Weights | None) -> list[Batch]:
        """A round's games, `size` at a time."""
        starts = cycle([self.rules, *self.other_starts])
        return [
            Batch(
                next(starts),
                weights,
                self.nodes,
                f"{self.seed}-{number}-{first}",
                min(size, games - first),
            )
            for first in range(0, games, size)
        ]

    def command(self, rounds: int) -> str:
        options = f"--games {self.games} --nodes {self.nodes} --width {self.width}"
        start = " --from WEIGHTS" if self.start else ""
        start += " --terms" * self.keeps_terms
        return (
            f"veldheer train {self.rules.id}{start} {options} --seed {self.seed} --rounds {rounds}"
        )


class Round(NamedTuple):
    number: int
    weights: Weights
    positions: int
    # On the held-out positions, before and after fitting; None for a round of an earlier run.
    errors: tuple[float, float] | None


class Fitted(NamedTuple):
    weights: Weights
    # On the held-out positions, before and after fitting.
    errors: tuple[float, float]


class Training:
    def __init__(
        self, plan: Plan, folder: Path, on_progress: Callable[[int, Activity, float], None]
    ) -> None:
        self._plan, self._folder, self._on_progress = plan, folder, on_progress
        self._length = sample_length(plan.rules)
        if plan.start:
            # Refused now, and not after a round of games.
            Model(plan.rules, plan.width, plan.seed).load(plan.start)
        claim_folder(folder, plan)

    def rounds(self, pool: Workers) -> Iterator[Round]:
        weights = self._plan.start
        for number in range(1, self._plan.rounds + 1):
            path, errors = self._path(number, SUFFIX), None
            if path.exists():
                weights = weights_for(self._plan.rules, path)
            else:
                if not self._path(number).exists():
                    self._play(number, weights, pool)
                weights, errors = self._fit(number, weights)
                write_whole(path, weights.encode())
            yield Round(number, weights, len(self._samples(number)), errors)

    def _path(self, number: int, suffix: str = ".samples") -> Path:
        return self._folder / f"round-{number}{suffix}"

    def _play(self, number: int, weights: Weights | None, pool: Workers) -> None:
        plan = self._plan
        batches = {
            self._path(number, f"-{index * _BATCH_GAMES}-{batch.games}-{plan.nodes}.part"): batch
            for index, batch in enumerate(
                plan.batches(number, plan.games_in(number), _BATCH_GAMES, weights)
            )
        }
        missing = [(path, batch) for path, batch in batches.items() if not path.exists()]
        done = len(batches) - len(missing)
        self._on_progress(number, "playing", done / len(batches))
        for path, data in as_finished(pool, _play_for, missing):
            write_whole(path, data)
            done += 1
            self._on_progress(number, "playing", done / len(batches))
        with replacing(self._path(number)) as draft, draft.open("wb") as whole:
            whole.writelines(path.read_bytes() for path in batches)
        for path in self._folder.glob(f"round-{number}-*.part"):
            path.unlink()

    def _samples(self, number: int) -> Samples:
        return mapped_samples(self._path(number), self._length)

    def _fit(self, number: int, before: Weights | None) -> Fitted:
        show = partial(self._on_progress, number, "fitting")
        fitted = fit_round(self._plan, number, self._samples, before, show)
        if fitted is None:
            self._path(number).unlink()
            raise VeldheerError(
                Message(
                    "the games were too short or too one-sided to learn from; "
                    "try more games, or fewer nodes"
                )
            )
        return fitted


def fit_round(
    plan: Plan,
    number: int,
    samples_of: Callable[[int], Samples],
    before: Weights | None,
    on_progress: Callable[[float], None],
) -> Fitted | None:
    """Fits to the samples of this round and the recent ones. None if they have none."""
    newest = samples_of(number)
    held_out, newest = np.split(newest, [int(_HELD_OUT_SHARE * len(newest))])
    earlier = range(number - 1, number - math.ceil(_RECENT_SHARE * number), -1)
    samples = Store([newest, *map(samples_of, earlier)])
    if not len(samples):
        return None
    model = Model(plan.rules, plan.width, plan.seed)
    if plan.start:
        model.load(plan.start)
    known = plan.start.width if plan.start else borrow_lanes(model, plan.rules)
    # Lanes that knew something at the start are drawn back to that, and random ones are not.
    anchor = model.parameters["weights"][:, :known].copy()
    if before:
        model.load(before, plan.keeps_terms)
    error = mean_error(model, held_out)
    if model.has_terms and plan.may_shed_terms and can_relearn(samples):
        model.shed_terms(samples.some())
    fit(model, samples, anchor, plan.seed * 1000 + number, on_progress, bool(plan.start))
    commands = list(before.commands) if before else []
    if commands[-1:] == [plan.command(number - 1)]:
        commands.pop()
    games = {digest_of(plan.rules): plan.rules.id}
    weights = Weights(games, [*commands, plan.command(number)], plan.width, model.arrays())
    return Fitted(weights, (error, mean_error(model, held_out)))


def _play_for(task: tuple[Path, Batch]) -> tuple[Path, bytes]:
    path, batch = task
    return path, np.array(play_batch(batch), "<u2").tobytes()
