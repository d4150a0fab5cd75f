"""What is unusual about a game's start, for an invitation, a title and a list."""

from collections import Counter
from typing import NamedTuple

from veldheer.board.board import Board, position_of
from veldheer.board.games import Rules, loaded_game
from veldheer.board.piece import Piece
from veldheer.core.setup import setup_of
from veldheer.i18n import Listing, Message, Phrase
from veldheer.play.endings import side_name

# With more pieces gone, it reads better as a position than as a list.
_MOST_ODDS = 10


class Start(NamedTuple):
    # Of a shuffled start.
    number: int | None
    odds: list[Phrase]
    # It differs from the game's own start in more than the odds.
    is_set_up: bool


def described_start(start: Board) -> Start:
    rules, cells = start.rules, setup_of(position_of(start)).cells
    numbers = (part.start_number(cells) for part in loaded_game(rules).definition.parts)
    number = next((number for number in numbers if number is not None), None)
    usual = Board(rules.start_fen(number), game=rules)
    if start.fen() == usual.fen():
        return Start(number, [], is_set_up=False)
    if odds := _odds(start, usual):
        return Start(number, odds, is_set_up=start.turn != usual.turn)
    return Start(None, [], is_set_up=True)


def game_title(rules: Rules, start: Start) -> Phrase:
    name = loaded_game(rules).definition.name
    if start.number is None:
        return name
    return Message("{game}, no. {number}", game=name, number=start.number)


def unusual_terms(board: Board, is_tournament: bool) -> list[Phrase]:
    """What an invitation must mention, because whoever accepts it would not expect it."""
    start = described_start(board)
    terms = list(start.odds)
    if start.number is not None:
        terms.insert(0, Message("A shuffled start, as on the board."))
    if start.is_set_up and not terms:
        terms.append(Message("A special starting position, as on the board."))
    if board.turn != Board(game=board.rules).turn:
        terms.append(Message("{side} moves first.", side=side_name(board.rules, board.turn)))
    if is_tournament:
        terms.append(Message("Tournament draws: a player must claim the draw."))
    return terms


def _odds(start: Board, usual: Board) -> list[Phrase]:
    """What each side does without. Nothing if the pieces differ in more than that."""
    rules, pieces, usual_pieces = start.rules, start.piece_map(), usual.piece_map()
    missing = Counter(usual_pieces.values()) - Counter(pieces.values())
    is_in_place = pieces.items() <= usual_pieces.items()
    has_same_reserves = all(start.reserve(c) == usual.reserve(c) for c in (True, False))
    if not (is_in_place and has_same_reserves) or missing.total() > _MOST_ODDS:
        return []
    kinds, terms = loaded_game(rules).definition.kind_lettered, list[Phrase]()
    for color in (True, False):
        names = [
            _left_out(kinds[piece.letter].name.definite, piece, pieces, usual_pieces)
            for piece in missing
            if piece.color == color
        ]
        if names:
            side = side_name(rules, color)
            terms.append(
                Message("Odds: {side} starts without {pieces}.", side=side, pieces=Listing(names))
            )
    return terms


def _left_out(
    name: Phrase, piece: Piece, pieces: dict[str, Piece], usual: dict[str, Piece]
) -> Phrase:
    """Says which, if others of its kind stay."""
    cells = [cell for cell in usual if usual[cell] == piece and cell not in pieces]
    if piece in pieces.values():
        return Message("{piece} on {cell}", piece=name, cell=Listing(cells))
    if len(cells) == 1:
        return name
    return Message("{piece} ({count} times)", piece=name, count=len(cells))
