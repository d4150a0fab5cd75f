"""Writes and checks the FEN of a position that somebody is setting up."""

import re

from veldheer.board.board import Board, board_with_warnings
from veldheer.board.fen.fields import piece_of
from veldheer.board.fen.sfen import as_fen
from veldheer.board.games import Rules, loaded_game
from veldheer.core.setup import setup_of
from veldheer.errors import InvalidFenError, VeldheerError
from veldheer.i18n import Message, Phrase, quoted
from veldheer.web.analysis.models import Arranged, Arrangement
from veldheer.web.schemas.requests import Color, color_name
from veldheer.web.views.games import reserves_view


def arranged(arrangement: Arrangement, rules: Rules, language: str) -> Arranged:
    is_typed = all(p is None for p in (arrangement.pieces, arrangement.reserves, arrangement.turn))
    fens = [arrangement.fen] if is_typed else _candidates(arrangement, rules)
    for fen in fens:
        try:
            board, dropped = board_with_warnings(fen, rules)
        except InvalidFenError as error:
            refusal = error
            continue
        # Whoever takes a rook away expects its castling to go; a typed right was meant.
        return _sound(board, dropped if is_typed else [], language)
    return Arranged(fen=fens[-1], error=_cause(refusal).render(language))


def _sound(board: Board, warnings: list[Phrase], language: str) -> Arranged:
    return Arranged(
        fen=board.fen(),
        warnings=[warning.render(language) for warning in warnings],
        pieces={cell: piece.symbol() for cell, piece in board.piece_map().items()},
        reserves=reserves_view(board),
        turn=color_name(board.turn),
    )


def _cause(error: InvalidFenError) -> Phrase:
    """Without the FEN itself, which stands right beside it on the page."""
    cause = error.message.values.get("cause") if isinstance(error.message, Message) else None
    return cause if isinstance(cause, Phrase) else error.message


def _candidates(arrangement: Arrangement, rules: Rules) -> list[str]:
    """With the FEN's en passant cell, and then without: the pieces may no longer fit it."""
    definition = loaded_game(rules).definition
    given = re.sub(r"\s+\[", "[", as_fen(definition, arrangement.fen)).split()
    usual = rules.start_fen().split()
    placement, side, rights, passed, *counters = given + usual[len(given) :]
    if arrangement.pieces is not None:
        _, bracket, reserves = placement.partition("[")
        placement = _placement(arrangement.pieces, rules) + bracket + reserves
    if arrangement.reserves is not None and definition.has_reserve:
        placement = f"{placement.partition('[')[0]}[{_reserves(arrangement.reserves, rules)}]"
    side = arrangement.turn[0] if arrangement.turn else side
    return [" ".join((placement, side, rights, cell, *counters)) for cell in (passed, "-")]


def _reserves(reserves: dict[Color, list[str]], rules: Rules) -> str:
    kinds, letters = loaded_game(rules).definition.kind_lettered, []
    for color, symbols in reserves.items():
        for symbol in symbols:
            letter = symbol.partition("(")[0].upper()
            if letter not in kinds:
                cause = Message("this game has no piece {letter}", letter=quoted(symbol))
                raise VeldheerError(cause)
            letters.append(letter if color == "white" else letter.lower())
    return "".join(letters)


def _placement(pieces: dict[str, str], rules: Rules) -> str:
    game = loaded_game(rules)
    definition = game.definition
    numbers = {str(piece_of(definition, state)): n for n, state in definition.states.items()}
    cells = [0] * len(rules.cells)
    for cell, symbol in pieces.items():
        if cell not in definition.geometry.cell_named:
            raise VeldheerError(Message("the board has no cell {cell}", cell=quoted(cell)))
        if symbol not in numbers:
            raise VeldheerError(Message("this game has no piece {letter}", letter=quoted(symbol)))
        cells[definition.geometry.cell_named[cell]] = numbers[symbol]
    fen = game.fen.write(setup_of(game.start)._replace(cells=cells), 1)
    return fen.split()[0].partition("[")[0]
