"""A game in other forms than PGN."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from veldheer.board.board import Board
from veldheer.board.move import Move
from veldheer.records.game import Game
from veldheer.records.node import GameNode, push_recorded
from veldheer.records.pgn.tag_text import write_tag
from veldheer.records.pgn.tokens import SETUP_TAGS
from veldheer.records.pgn.writer import Lines
from veldheer.records.wording import move_number


def sans(board: Board, moves: Iterable[Move], language: str) -> list[str]:
    board, texts = board.copy(), []
    for move in moves:
        texts.append(board.san(move, language))
        push_recorded(board, move)
    return texts


def numbered_sans(board: Board, moves: Iterable[Move], language: str, gap: str = " ") -> list[str]:
    """White's turns have their move number before them, and so has the first."""
    board, texts = board.copy(), list[str]()
    for move in moves:
        number = move_number(board) + gap if board.turn or not texts else ""
        texts.append(number + board.san(move, language))
        push_recorded(board, move)
    return texts


def move_list(game: Game, language: str) -> str:
    """The main line alone, below the tags that a reader needs to set the board up."""
    lines = Lines()
    for text in numbered_sans(game.board(), game.mainline_moves(), language):
        lines.add(text)
    tags = [write_tag(name, game.headers[name]) for name in SETUP_TAGS if name in game.headers]
    return "\n".join([*tags, *lines.finish(game.headers["Result"]), ""])


def positions(game: Game, *, every: bool) -> Iterator[Board]:
    """The last of the main line, or every one from the start. Each is the same board, moved on."""
    board = game.board()
    for move in game.mainline_moves():
        if every:
            yield board
        push_recorded(board, move)
    yield board


def epd(board: Board) -> str:
    *fields, clock, number = board.fen().split()
    return f"{' '.join(fields)} hmvc {clock}; fmvn {number};"


def game_id(game: Game) -> str:
    """Marked as in the Variant tag if a design borrows a built-in game's."""
    return game.headers["Variant"] if "VariantDefinition" in game.headers else game.rules.id


def json_line(game: Game, language: str) -> str:
    board, moves = game.board(), game.mainline_moves()
    start_fen, texts = board.fen(), []
    for move in moves:
        texts.append(board.san(move, language))
        push_recorded(board, move)
    record = {
        "game": game_id(game),
        "headers": dict(game.headers),
        "start_fen": start_fen,
        "moves": [move.uci() for move in moves],
        "san": texts,
        "fen": board.fen(),
        "result": game.headers["Result"],
        "notes": _notes(game),
    }
    return json.dumps(record, ensure_ascii=False)


def _notes(game: Game) -> list[dict[str, Any]]:
    """The comments and NAGs of the main line, by the number of turns played before them."""
    nodes: list[GameNode] = [game, *game.mainline()]
    texts = [node.comment for node in nodes]
    for turn, node in enumerate(nodes[1:]):
        texts[turn] = f"{texts[turn]} {node.starting_comment}".strip()
    return [
        {"turn": turn, "comment": text, "nags": sorted(node.nags)}
        for turn, (node, text) in enumerate(zip(nodes, texts, strict=True))
        if text or node.nags
    ]
