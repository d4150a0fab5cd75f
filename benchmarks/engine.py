"""The engine's speed beside Fairy-Stockfish, its tactics, and its mates against a lone king.

    ./run uv run --group bench benchmarks/engine.py [--rounds N] [PART ...]

Needs Debian's `fairy-stockfish` and ../shared/public. Exits with 1 if a target is missed.
"""

import random
from collections.abc import Iterator
from functools import partial

import chess
import chess.engine

import veldheer
from measuring import PUBLIC, Row, alternate, at_least, debian_program, run_parts
from veldheer import Board, Engine, Limit

SPEED_SECONDS = 0.4
# From each of these tournament games, the positions after so many half-moves.
SPEED_GAMES, SPEED_PLIES = 4, (16, 40, 70)
TACTIC_SECONDS = 1.0
MATE_POSITIONS, MATE_SECONDS = 25, 0.03


def speed_positions() -> list[str]:
    games = (game.end().board() for game in veldheer.read_games(PUBLIC / "pgn" / "twic.pgn"))
    fens = []
    for board in [board for board in games if board.ply() > max(SPEED_PLIES)][:SPEED_GAMES]:
        while board.ply():
            board.pop()
            if board.ply() in SPEED_PLIES:
                fens.append(board.fen())
    return fens


def our_speed(fens: list[str], threads: int) -> float:
    engine, nodes, seconds = Engine(threads=threads), 0, 0.0
    for fen in fens:
        engine.new_game(Board().rules)
        analysis = engine.analyse(Board(fen), Limit(time=SPEED_SECONDS))
        nodes, seconds = nodes + analysis.nodes, seconds + analysis.seconds
    return nodes / seconds / 1e6


def fairy_speed(fens: list[str]) -> float:
    """By its own count of nodes and time."""
    nodes, seconds = 0, 0.0
    with chess.engine.SimpleEngine.popen_uci(debian_program("fairy-stockfish")) as engine:
        engine.configure({"Hash": 16, "Threads": 1})
        for fen in fens:
            info = engine.analyse(chess.Board(fen), chess.engine.Limit(SPEED_SECONDS), game=fen)
            nodes, seconds = nodes + info["nodes"], seconds + info["time"]
    return nodes / seconds / 1e6


def speed_rows(rounds: int) -> Iterator[Row]:
    fens = speed_positions()
    runs = {
        "one": partial(our_speed, fens, 1),
        "fairy": partial(fairy_speed, fens),
        "two": partial(our_speed, fens, 2),
    }
    one, fairy, two = alternate(rounds, runs).values()
    yield at_least("million nodes/s : Fairy-Stockfish", f"{one:.2f} : {fairy:.2f}", one / fairy, 2)
    yield at_least("two threads : one", f"{two:.2f} : {one:.2f}", two / one, 1.7)


def tactics_rows(_: int) -> Iterator[Row]:
    engine, solved = Engine(), 0
    lines = (PUBLIC / "tactics.epd").read_text(encoding="utf-8").splitlines()
    for line in lines:
        position, operations = chess.Board.from_epd(line)
        engine.new_game(Board().rules)
        move = engine.play(Board(position.fen()), Limit(time=TACTIC_SECONDS))
        best = operations["bm"]
        assert isinstance(best, list)
        solved += chess.Move.from_uci(move.uci()) in best
    yield at_least("tactics solved at one second", f"{solved} of {len(lines)}", solved, 288)


def lone_king_position(piece: str, dice: random.Random) -> Board:
    while True:
        position = chess.Board(None)
        for symbol, cell in zip(f"Kk{piece}", dice.sample(chess.SQUARES, 3), strict=True):
            position.set_piece_at(cell, chess.Piece.from_symbol(symbol))
        if position.is_valid():
            return Board(position.fen())


def mate_rows(_: int) -> Iterator[Row]:
    """The engine also defends."""
    dice, engine = random.Random(1), Engine()
    for piece, name in (("Q", "queen"), ("R", "rook")):
        mates, longest = 0, 0
        for _ in range(MATE_POSITIONS):
            board = lone_king_position(piece, dice)
            while not board.is_game_over(claim_draw=True):
                board.push(engine.play(board, Limit(time=MATE_SECONDS)))
            mates, longest = mates + board.is_checkmate(), max(longest, board.fullmove_number)
        figures = f"{mates} of {MATE_POSITIONS}, longest {longest} moves"
        yield at_least(f"mates with a {name}", figures, mates / MATE_POSITIONS, 1)


if __name__ == "__main__":
    run_parts({"speed": speed_rows, "tactics": tactics_rows, "mates": mate_rows}, __doc__)
