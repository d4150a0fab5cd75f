"""Hands batches out to the workers, and gathers their puzzles in the order of the batches."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from veldheer.board.games import Rules
from veldheer.engine.knowledge import AUTO, knowledge_from, knowledge_of
from veldheer.engine.puzzling.difficulty import Rater
from veldheer.engine.weights import Weights
from veldheer.lab.mining.batches import BATCH_NODES, mine_batch, mine_games
from veldheer.lab.workers import Workers, as_finished, in_order
from veldheer.records.game import Game
from veldheer.tactics.files import PuzzleFile
from veldheer.tactics.puzzle import Puzzle
from veldheer.tactics.sameness import position_keys
from veldheer.tactics.themes import themes_of

Batch = Callable[[], list[Puzzle]]

_GAMES_A_BATCH, _RATINGS_A_TASK = 10, 50
# Self-play gives up after this many batches in a row without a new puzzle.
_MOST_BARREN_BATCHES = 10


class Source(NamedTuple):
    # Equal names stand for equal batches, so that a later run can skip those that are done.
    name: str
    batches: Iterable[Batch]
    is_endless: bool


def self_play(rules: Rules, seed: int, weights: Weights | None, simple: int, nodes: int) -> Source:
    """`nodes` is the size of a search that confirms a puzzle."""
    batches = (
        partial(mine_batch, rules, seed << 32 | n, BATCH_NODES, weights, simple, nodes)
        for n in count()
    )
    return Source(f"seed {seed}, simple {simple}, nodes {nodes}", batches, is_endless=True)


def recorded_games(
    rules: Rules, name: str, games: Iterable[Game], weights: Weights | None, nodes: int
) -> Source:
    records = ((game.board().fen(), list(map(str, game.mainline_moves()))) for game in games)
    groups = iter(lambda: list(islice(records, _GAMES_A_BATCH)), [])
    batches = (partial(mine_games, rules, group, weights, nodes) for group in groups)
    return Source(f"games {name}", batches, is_endless=False)


def mine(pool: Workers, file: PuzzleFile, source: Source, wanted: int) -> Iterator[PuzzleFile]:
    """The file after each batch, until it has `wanted` puzzles or the source has no more.

    Neither the number of workers nor an interruption changes what it ends with.
    """
    if len(file.puzzles) >= wanted:
        return
    puzzles, barren = list(file.puzzles), 0
    seen = set[Hashable]().union(*map(position_keys, puzzles))
    first = file.batches_done if file.source == source.name else 0
    for number, found in enumerate(_results(pool, islice(source.batches, first, None)), first):
        barren, is_whole = barren + 1, True
        for puzzle in found:
            if len(puzzles) == wanted:
                is_whole = False
            elif seen.isdisjoint(keys := position_keys(puzzle)):
                puzzles.append(puzzle)
                seen |= keys
                barren = 0
        yield PuzzleFile(file.rules, list(puzzles), source.name, number + is_whole)
        if len(puzzles) == wanted or (source.is_endless and barren == _MOST_BARREN_BATCHES):
            return


def _results(pool: Workers, batches: Iterable[Batch]) -> Iterator[list[Puzzle]]:
    early: dict[int, list[Puzzle]] = {}
    due = 0
    for number, found in as_finished(pool, _run_numbered, enumerate(batches)):
        early[number] = found
        while due in early:
            yield early.pop(due)
            due += 1


def _run_numbered(task: tuple[int, Batch]) -> tuple[int, list[Puzzle]]:
    return task[0], task[1]()


def rated_again(pool: Workers, file: PuzzleFile, weights: Weights | None) -> PuzzleFile:
    """With the themes and difficulties that today's levels and weights give."""
    starts = range(0, len(file.puzzles), _RATINGS_A_TASK)
    groups = (file.puzzles[start : start + _RATINGS_A_TASK] for start in starts)
    rated = in_order(pool, partial(_rated, file.rules, weights), groups)
    return file._replace(puzzles=[puzzle for group in rated for puzzle in group])


def _rated(rules: Rules, weights: Weights | None, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    rater = Rater(rules, knowledge_from(rules, weights) if weights else knowledge_of(rules, AUTO))
    return [replace(p, themes=themes_of(p), difficulty=rater.difficulty(p)) for p in puzzles]
