"""Exercises in which the reader must find the turn that wins."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.board.move import Move
from veldheer.board.outcome import ENDINGS, result_sentence
from veldheer.board.tallies import tally_sentences
from veldheer.errors import VeldheerError
from veldheer.guide.content import Example
from veldheer.guide.examples.arranged import Arranger, Scene, accepting, boards_after, turns_in
from veldheer.guide.examples.ended import Finish, cleared, finish_by, finishes
from veldheer.i18n import Joined, Message, Phrase
from veldheer.rules.geometry import BLACK, WHITE, cells_in
from veldheer.tactics.shipped import puzzles

# For each exercise, the pieces that may stay although the win does not need them.
_CROWDS = (0, 0, 8, 12)
_FINISHES_TO_CHOOSE_FROM = 12
_MOST_FORCED_REPLIES = 3


def winning_examples(rules: Rules, arranger: Arranger, shown: Iterable[Example]) -> list[Example]:
    """From whole games; failing that from random scenes, or from the wins that were `shown`."""
    played = map(_simplified, _varied(rules), _CROWDS)
    arranged = (
        arranger.example(partial(arrange, arranger), lambda board, _: _riddle(board))
        for arrange in (_cornered_king, _duel)
        for _ in _CROWDS
    )
    repeated = (_riddle(example.board(rules)) for example in shown if not example.before)
    examples: dict[str, Example] = {}
    for example in filter(None, chain(played, arranged, repeated)):
        examples.setdefault(example.fen, example)
        if len(examples) == len(_CROWDS):
            break
    return sorted(examples.values(), key=lambda example: len(example.board(rules).piece_map()))


def _varied(rules: Rules) -> list[Finish]:
    """The last turns of different games. The first of each ending and piece goes ahead."""
    mined = (puzzle for puzzle in puzzles(rules) if puzzle.wins_in == 1)
    solved = (one for puzzle in mined for one in finish_by(rules, puzzle.fen, puzzle.moves[0]))
    by_position: dict[str, Finish] = {}
    for finish in chain(solved, finishes(rules, stop_at_wins=True)):
        board = finish.board
        is_won = finish.outcome.winner == board.turn
        if is_won and not board.is_king_attacked(board.turn) and finish.has_choice:
            by_position.setdefault(board.fen(), finish)
        if len(by_position) == _FINISHES_TO_CHOOSE_FROM:
            break
    sorts: list[object] = []
    ranked = []
    for finish in by_position.values():
        piece = finish.turn.from_cell and finish.board.piece_at(finish.turn.from_cell)
        sorts.append((finish.outcome.termination, piece and piece.letter))
        ranked.append((sorts.count(sorts[-1]), finish))
    return [finish for _, finish in sorted(ranked, key=lambda pair: pair[0])]


def _simplified(finish: Finish, crowd: int) -> Example | None:
    board = cleared(finish, keep=crowd, needs_choice=True).board
    # The reader has played the side at the bottom so far. Not every game has a mirror image.
    with suppress(VeldheerError):
        if not board.turn and (example := _riddle(Board(board.mirror().fen(), game=board.rules))):
            return example
    return _riddle(board)


def _duel(arranger: Arranger) -> Scene | None:
    own = arranger.anywhere(arranger.fighters(WHITE), {})
    return Scene(own | arranger.anywhere(arranger.fighters(BLACK), own), *own) if own else None


def _cornered_king(arranger: Arranger) -> Scene | None:
    """With pieces that guard its ways out, and one more that may find the last blow."""
    definition = arranger.definition
    if definition.king is None or BLACK not in definition.crowned:
        return None
    king = definition.facing_forward(BLACK, definition.king)
    reaches = definition.reach[king.number]
    cells = [cell for cell in reversed(range(len(reaches))) if reaches[cell].moves]
    corners = sorted(cells, key=lambda cell: reaches[cell].moves.bit_count())[:2]
    if not (pieces := arranger.on_one_of(corners, [king], {})):
        return None
    ways_out = list(cells_in(reaches[next(iter(pieces))].moves))
    for cell in arranger.random.sample(ways_out, min(2, len(ways_out))):
        pieces |= arranger.aiming_at(cell, WHITE, pieces)
    last = arranger.anywhere(arranger.fighters(WHITE), pieces)
    return Scene(pieces | last, *last) if last else None


def _riddle(board: Board) -> Example | None:
    """If some turns win, and some do not."""
    definition, turns = loaded_game(board.rules).definition, turns_in(board)
    ends: dict[Move, Board] = {}
    for turn, after in boards_after(board, turns):
        if end := _won(after, board.turn, waits=definition.loses_to_win):
            ends[turn] = end
    if not 0 < len(ends) < len(turns):
        return None
    turn = next(iter(ends))
    task: list[Phrase] = [Message("Find the move that wins.")]
    side = definition.sides[not board.turn].name
    if not board.turn:
        task.insert(0, Message("You play {side}.", side=side))
    task += tally_sentences(board, board.turn)
    reasons = {outcome.termination for end in ends.values() if (outcome := end.outcome())}
    result = Message("{side} wins!", side=side)
    replies = {t.uci(): end.peek().uci() for t, end in ends.items() if end.turn == board.turn}
    return Example(
        board.fen(),
        turn.uci(),
        accepting(ends),
        Joined(task),
        result_sentence(side, ENDINGS[reasons.pop()]) if len(reasons) == 1 else result,
        miss=Message("That does not win at once. Try again."),
        replies=replies,
        is_riddle=True,
    )


def _won(board: Board, color: bool, *, waits: bool) -> Board | None:
    """The end of the game, if that side has won. If it `waits`, also after any reply."""
    if outcome := board.outcome():
        return board if outcome.winner == color else None
    replies = list(islice(board.legal_moves, _MOST_FORCED_REPLIES + 1)) if waits else []
    if not 0 < len(replies) <= _MOST_FORCED_REPLIES:
        return None
    ends = [_won(after, color, waits=False) for _, after in boards_after(board, replies)]
    return ends[0] if all(ends) else None
