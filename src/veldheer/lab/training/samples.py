"""What training keeps of a position, and how it goes through more of them than fit in memory."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from veldheer.board.board import Board, position_of
from veldheer.board.games import Rules, loaded_game
from veldheer.core.evaluation.derived import describe_terms
from veldheer.core.evaluation.features import TURN_FEATURES, describe
from veldheer.core.evaluation.terms import FULL_BOARD, TERM_COUNT
from veldheer.core.evaluation.worths import Worths

Floats = NDArray[np.float32]
Samples = NDArray[np.uint16]

# A sample is a row of 16-bit numbers: these, its terms, and its features, padded with their count.
# The first three are shares of the point for the side to move: by this turn's search, by the
# searches of the turns that followed, and in the end.
SEARCHED, OUTLOOK, RESULT, COLOR, WHITE_KING, BLACK_KING, PIECE_COUNT, ADVANCE, FULLNESS = range(9)
FIRST_TERM = FULLNESS + 1
FIRST_FEATURE = FIRST_TERM + TERM_COUNT
WHOLE_POINT = 0xFFFF

# Samples are read in blocks of neighbours, and shuffled within a pool of blocks.
_BLOCK, _BLOCKS_A_POOL = 32, 8192
# Enough to tell the stages of a game, and the usual size of each term.
_SURVEYED = 20_000


def sample_length(rules: Rules) -> int:
    """Play never raises the number of pieces."""
    board = Board(game=rules)
    pieces = len(board.piece_map()) + len(board.reserve(True) + board.reserve(False))
    definition = loaded_game(rules).definition
    has_pending = definition.has_extra_steps or definition.has_reserve
    return FIRST_FEATURE + pieces + len(definition.counters) + (TURN_FEATURES + 2) * has_pending


def unlabelled_sample(worths: Worths, board: Board) -> list[int]:
    """Without its first three numbers and its padding."""
    *facts, features = describe(position_of(board))
    return facts + describe_terms(worths, position_of(board)) + features


def terms_of(samples: Samples) -> Floats:
    """For each sample, the share of each term that is weighed as on a full board, then the rest."""
    counts = samples[:, FIRST_TERM:FIRST_FEATURE].view(np.int16).astype(np.float32)
    fullness = samples[:, FULLNESS, None] / np.float32(FULL_BOARD)
    shares = np.stack([fullness, 1 - fullness], axis=1)
    return np.asarray(shares * counts[:, None, :], np.float32).reshape(len(samples), -1)


def mapped_samples(path: Path, length: int) -> Samples:
    """The system reads the file as it is needed. A missing one has no samples."""
    count = path.stat().st_size // (2 * length) if path.exists() else 0
    if not count:
        return np.empty((0, length), np.uint16)
    return np.asarray(np.memmap(path, "<u2", "r", shape=(count, length)))


class Store:
    """The samples of several rounds, as one."""

    def __init__(self, parts: list[Samples]) -> None:
        self._parts = parts
        self._ends = np.cumsum([len(part) for part in parts])

    def __len__(self) -> int:
        return int(self._ends[-1])

    def some(self, count: int = _SURVEYED) -> Samples:
        """At most about that many, spread evenly."""
        return self._take(np.arange(0, len(self), max(1, len(self) // count)))

    def batches(self, size: int, dice: np.random.Generator) -> Iterator[Samples]:
        """Of about that size, in a random order, and again without end."""
        block_count = -(-len(self) // _BLOCK)
        while True:
            for blocks in np.array_split(
                dice.permutation(block_count), -(-block_count // _BLOCKS_A_POOL)
            ):
                places = (np.sort(blocks)[:, None] * _BLOCK + np.arange(_BLOCK)).ravel()
                pool = self._take(places[places < len(self)])
                for chosen in np.array_split(dice.permutation(len(pool)), -(-len(pool) // size)):
                    yield pool.take(chosen, axis=0)

    def _take(self, places: NDArray[np.intp]) -> Samples:
        """The places must be in order."""
        shares = np.split(places, np.searchsorted(places, self._ends[:-1]))
        return np.concatenate(
            [
                part.take(share - (end - len(part)), axis=0)
                for part, share, end in zip(self._parts, shares, self._ends, strict=True)
            ]
        )
