"""A puzzle as the page shows it, and the words around it."""

from dataclasses import replace

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.board.move import Move
from veldheer.engine.analysis import Line
from veldheer.guide.wording import sentence
from veldheer.i18n import Joined, Message, Phrase
from veldheer.play.game import Game
from veldheer.tactics.puzzle import HARDEST, Goal, Puzzle
from veldheer.tactics.tasks import task_of
from veldheer.tactics.themes import theme_titles
from veldheer.web.puzzles.models import HintedPiece, PuzzleView
from veldheer.web.puzzles.stock import MISSED, OWN, Stock
from veldheer.web.schemas.responses import StepView
from veldheer.web.views.games import position_view


def puzzle_view(puzzle: Puzzle, stock: Stock, language: str) -> PuzzleView:
    position = position_view(puzzle.board(), language)
    position.last = _marked(puzzle.last_turn)
    titles = theme_titles(puzzle.rules)
    description = [
        *(titles[name] for name in puzzle.themes if name in titles),
        Message("Difficulty {number} of {most}", number=puzzle.difficulty, most=HARDEST),
    ]
    return PuzzleView(
        id=puzzle.id,
        fen=puzzle.fen,
        position=position,
        task=task_of(puzzle).render(language),
        note=Joined(_notes(puzzle, stock, language)).render(language),
        description=" · ".join(sentence(part, language) for part in description),
        is_own=puzzle.id in stock.own,
    )


def _marked(turn: Move | None) -> list[StepView]:
    """Enough to mark the cells of a turn whose position is not known."""
    if not (turn and turn.to_cell):
        return []
    step = {"text": str(turn.steps[0]), "origin": turn.from_cell, "cell": turn.to_cell}
    unknown = dict.fromkeys(("also", "symbol", "facing"))
    flags = dict.fromkeys(("ends_turn", "captures", "exposes_king"), False)
    return [StepView.model_validate({"action": "move", **step, **unknown, **flags})]


def _notes(puzzle: Puzzle, stock: Stock, language: str) -> list[Phrase]:
    notes: list[Phrase] = []
    if (last := puzzle.last_turn) and last.from_cell and last.to_cell:
        moved = Message("The last move went from {origin} to {cell}.")
        notes.append(moved.filled(origin=last.from_cell, cell=last.to_cell))
    if (own := stock.own.get(puzzle.id)) and own.played:
        played = puzzle.board().san(Move(own.played), language)
        notes.append(Message("In your own game you played {move} here.", move=played))
    elif own:
        notes.append(Message("That was a mistake in your own game. Now you play the other side."))
    if memory := stock.memories.get(puzzle.id):
        notes.append(
            Message("You have solved this one before, so it does not count for your rating.")
            if memory.due is None
            else Message("You missed this one earlier. It does not count for your rating.")
        )
    return notes


def why_none(theme: str | None, stock: Stock) -> Phrase:
    if theme == MISSED:
        return Message("No missed puzzle is waiting. Choose another theme.")
    if theme == OWN or loaded_game(stock.rules).is_builtin:
        return Message(
            "Play a game, and press “Review this game” when it is over. "
            "Your mistakes then become puzzles."
        )
    return Message("The maker of this game can press “Find puzzles” in the workshop.")


def hinted_piece(board: Board, turn: Move, language: str) -> HintedPiece | None:
    """None if the turn does not begin with a piece, as a declaration does not."""
    step, kinds = turn.steps[0], loaded_game(board.rules).definition.kind_lettered
    cell = step.from_cell or step.cell
    if cell and (piece := board.piece_at(cell)):
        words = Message(
            "Look at {piece} on {cell}.", piece=kinds[piece.letter].name.definite, cell=cell
        )
        return HintedPiece(cell=cell, words=words.render(language))
    if step.action == "place" and step.piece:
        words = Message("Look at {piece} beside the board.", piece=kinds[step.piece].name.definite)
        return HintedPiece(cell=None, words=words.render(language))
    return None


def what_remains(puzzle: Puzzle, played: int, turn: Move, language: str) -> Phrase:
    """After a right turn that is not the last, and the reply to it."""
    rest = replace(puzzle, fen=puzzle.board(played + 2).fen(), moves=puzzle.moves[played + 2 :])
    if turn == (shown := puzzle.moves[played]):
        return task_of(rest)
    san = puzzle.board(played).san(shown, language)
    return Joined([Message("That is good too. We go on from {move}.", move=san), task_of(rest)])


def why_wrong(
    puzzle: Puzzle, played: int, after: Board, best: Line | None, language: str
) -> Phrase:
    """`best` is the opponent's line after the wrong turn, unless that turn ended the game."""
    turn, parts = after.peek(), list[Phrase]()
    if any(_begin_alike(turn, good) for good in puzzle.good_turns(played)):
        parts.append(Message("The turn begins well, but must end in another way."))
    game = Game(after, tournament=True)
    if result := game.result:
        return Joined([*parts, game.ending_sentence(result)])
    if best is None:
        return Joined(parts)
    wins_in = best.wins_in or 0
    if wins_in < 0 and puzzle.goal is Goal.WIN:
        answer = Message("After {reply} you still win, but it takes longer.")
    elif wins_in == 1:
        answer = Message("Your opponent plays {reply} and wins.")
    elif wins_in > 0:
        answer = Message("Your opponent plays {reply} and can then force a win.")
    elif puzzle.goal is Goal.WIN:
        answer = Message("Your opponent plays {reply}, and the quick win is gone.")
    elif puzzle.goal is Goal.MATERIAL:
        answer = Message("Your opponent plays {reply}. Another move gains more.")
    else:
        answer = Message("Your opponent plays {reply}, and you are in deep trouble.")
    return Joined([*parts, answer.filled(reply=after.san(best.moves[0], language))])


def _begin_alike(turn: Move, other: Move) -> bool:
    """Also two promotions of one move, which are different steps."""
    if turn.from_cell:
        return (turn.from_cell, turn.to_cell) == (other.from_cell, other.to_cell)
    return turn.steps[0] == other.steps[0]
