"""How fast puzzles are found, whether Stockfish agrees with them, and what difficulty means."""

import time
from collections.abc import Iterator
from itertools import pairwise

import chess
import chess.engine

import veldheer
from measuring import Row, at_least, debian_program, run_parts
from veldheer.board.games import rules_for
from veldheer.lab.mining.batches import mine_batch
from veldheer.tactics.sameness import position_keys

LEAST_A_MINUTE, LEAST_AGREEMENT = 20, 0.97
# No run that ships puzzles has these seeds.
FIRST_SEED = 1000
STOCKFISH_NODES = 200_000
# In Stockfish's centipawns: how much worse every other turn must be.
LEAST_GAP = 150
LEVEL, BANDS = 5, (range(1, 3), range(3, 5), range(5, 8), range(8, 11))


def rate(rounds: int) -> Iterator[Row]:
    for game in ("chess", "smess8"):
        began, seen, count = time.process_time(), set[object](), 0
        for seed in range(FIRST_SEED, FIRST_SEED + rounds):
            for keys in map(position_keys, mine_batch(rules_for(game), seed)):
                count += seen.isdisjoint(keys)
                seen |= keys
        seconds = time.process_time() - began
        figures = f"{count} in {seconds:.1f} s"
        yield at_least(
            f"{game}: puzzles a core-minute", figures, 60 * count / seconds, LEAST_A_MINUTE
        )


def objection(engine: chess.engine.SimpleEngine, puzzle: veldheer.Puzzle) -> str | None:
    """At each of the solver's turns, Stockfish must choose it, and find no other that is good."""
    board = chess.Board(puzzle.fen)
    for played, turn in enumerate(puzzle.moves):
        move = chess.Move.from_uci(str(turn))
        before = board.copy()
        board.push(move)
        if played % 2 or board.is_checkmate():
            continue
        limit = chess.engine.Limit(nodes=STOCKFISH_NODES)
        best, *others = engine.analyse(before, limit, multipv=2, game=puzzle.id)
        if best["pv"][0] != move:
            return f"prefers {best['pv'][0]} to {move}"
        for other in others:
            first, second = (line["score"].relative for line in (best, other))
            gap = first.score(mate_score=100_000) - second.score(mate_score=100_000)
            if gap < LEAST_GAP:
                return f"gives {move} {first}, and {other['pv'][0]} {second}"
    return None


def stockfish(rounds: int) -> Iterator[Row]:
    puzzles, agreed = veldheer.puzzles("chess"), 0
    with chess.engine.SimpleEngine.popen_uci(debian_program("stockfish")) as engine:
        for puzzle in puzzles:
            if reason := objection(engine, puzzle):
                print(f"  {puzzle.fen}: Stockfish {reason}")
            agreed += reason is None
    figures = f"{agreed} of {len(puzzles)}"
    yield at_least("chess: Stockfish agrees", figures, agreed / len(puzzles), LEAST_AGREEMENT)


def is_solved(engine: veldheer.Engine, puzzle: veldheer.Puzzle) -> bool:
    engine.new_game()
    return all(
        puzzle.accepts(played, engine.play(puzzle.board(played)))
        for played in range(0, len(puzzle.moves), 2)
    )


def difficulty(rounds: int) -> Iterator[Row]:
    """By the public engine, with other seeds than those that rated the puzzles."""
    engine = veldheer.Engine(level=LEVEL, hash_mb=1)
    for game in ("chess", "smess8"):
        shares = []
        for band in BANDS:
            tries = []
            for puzzle in (one for one in veldheer.puzzles(game) if one.difficulty in band):
                for _ in range(rounds):
                    engine.seed += FIRST_SEED
                    tries.append(is_solved(engine, puzzle))
            shares.append(sum(tries) / len(tries))
        yield Row(
            f"{game}: level {LEVEL} solves 1-2, 3-4, 5-7, 8-10",
            ", ".join(f"{share:.0%}" for share in shares),
            shares[0] - shares[-1],
            "fewer in each",
            all(easier > harder for easier, harder in pairwise(shares)),
        )


if __name__ == "__main__":
    run_parts({"rate": rate, "stockfish": stockfish, "difficulty": difficulty}, __doc__)
