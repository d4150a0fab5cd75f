"""What an invitation must mention, because whoever accepts it would not expect it."""

from collections import Counter

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.i18n import Listing, Message, Phrase
from veldheer.play.endings import side_name

# With more pieces gone, it reads better as a position than as a list.
_MOST_ODDS = 10


def unusual_terms(start: Board, is_tournament: bool) -> list[Phrase]:
    terms = _start_terms(start)
    if is_tournament:
        terms.append(Message("Tournament draws: a player must claim the draw."))
    return terms


def _start_terms(start: Board) -> list[Phrase]:
    rules = start.rules
    usual, is_shuffled = Board(game=rules), rules.start_count > 1
    if not is_shuffled and start.fen() == usual.fen():
        return []
    terms = _odds(start, usual)
    if is_shuffled and terms is not None:
        terms.insert(0, Message("A shuffled start, as on the board."))
    terms = terms or [Message("A special starting position, as on the board.")]
    if start.turn != usual.turn:
        terms.append(Message("{side} moves first.", side=side_name(rules, start.turn)))
    return terms


def _odds(start: Board, usual: Board) -> list[Phrase] | None:
    """What each side does without. None if the start differs in more than that."""
    rules, pieces, usual_pieces = start.rules, start.piece_map(), usual.piece_map()
    have, should_have = Counter(pieces.values()), Counter(usual_pieces.values())
    missing = should_have - have
    if rules.start_count > 1:
        is_in_place = pieces.keys() <= usual_pieces.keys() and have <= should_have
    else:
        is_in_place = pieces.items() <= usual_pieces.items()
    has_same_reserves = all(start.reserve(c) == usual.reserve(c) for c in (True, False))
    if not (is_in_place and has_same_reserves) or missing.total() > _MOST_ODDS:
        return None
    kinds, terms = loaded_game(rules).definition.kind_lettered, list[Phrase]()
    for color in (True, False):
        letters = Counter(piece.letter for piece in missing.elements() if piece.color == color)
        names = [
            kinds[letter].name.definite
            if count == 1
            else Message("{piece} ({count} times)", piece=kinds[letter].name.definite, count=count)
            for letter, count in letters.items()
        ]
        if names:
            side = side_name(rules, color)
            terms.append(
                Message("Odds: {side} starts without {pieces}.", side=side, pieces=Listing(names))
            )
    return terms
