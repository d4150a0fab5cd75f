"""Positions written as lists of pieces, and short questions about them."""

import re

import veldheer

SIZES = {
    "chess": (8, 8),
    "chess960": (8, 8),
    "smess8": (8, 8),
    "counters": (6, 8),
    "diamonds": (6, 6),
    "lines": (9, 7),
    "shogi": (9, 9),
    "one-against-all": (8, 8),
}
GAMES = list(SIZES)
VARIANTS = ["smess8", "counters", "diamonds", "lines"]


def fen_with(game, pieces, *, turn="w", reserve="", rights="-", passed="-", clock=0):
    """`pieces` is a FEN symbol and a cell for each piece: "Ke1 ke8", or "S(0)a2 t(0)f6"."""
    symbols = {piece[-2:]: piece[:-2] for piece in pieces.split()}
    assert len(symbols) == len(pieces.split()), "two pieces share a cell"
    width, height = SIZES[game]
    ranks = [
        "".join(symbols.pop(f"{file}{rank}", ".") for file in "abcdefghi"[:width])
        for rank in range(height, 0, -1)
    ]
    assert not symbols, "a piece is off the board"
    placement = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(ranks))
    if game in ("counters", "diamonds", "lines", "shogi"):
        placement += f"[{reserve}]"
    return f"{placement} {turn} {rights} {passed} {clock} 1"


def board_with(game, pieces, **fields):
    return veldheer.Board(fen_with(game, pieces, **fields), game=game)


def play(board, turns):
    for turn in turns.split():
        board.push_uci(turn)
    return board


def legal(board):
    return {move.uci() for move in board.legal_moves}


def targets(board, cell):
    """Where the piece on this cell can go with the next step."""
    return {step.cell for step in board.legal_steps if step.from_cell == cell}


def words(text):
    return set(text.split())


def pieces_on(board):
    """The inverse of `board_with`, as a set."""
    return {f"{piece.symbol()}{cell}" for cell, piece in board.piece_map().items()}


def ending(board, **options):
    outcome = board.outcome(**options)
    return outcome and (outcome.termination.name, outcome.winner)


def push_random_turn(board, random):
    """Step by step, because listing whole turns is slow in diamonds."""
    board.push_step(random.choice(sorted(board.legal_steps)))
    while board.pending_steps:
        board.push_step(random.choice(sorted(board.legal_steps)))
    return board.peek()
