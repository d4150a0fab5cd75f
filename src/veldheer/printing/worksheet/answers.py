"""A puzzle's answer, for a teacher who may not know the game's notation."""

from veldheer.board.board import Board
from veldheer.board.effects import firings
from veldheer.board.move import Move
from veldheer.board.reports import play_reported_turn
from veldheer.guide.wording import sentence
from veldheer.i18n import Listing, Message, Phrase
from veldheer.printing.typesetting import Data
from veldheer.printing.worksheet.diagrams import small_diagram
from veldheer.render.faces import PieceSet
from veldheer.rules.directions import seen_from
from veldheer.rules.report import Firing
from veldheer.tactics.puzzle import Puzzle
from veldheer.tactics.themes import theme_titles

_FACINGS = "↑↗→↘↓↙←↖"
# A turn with a rotation can have dozens of endings that are as good.
_MOST_ALTERNATIVES = 4


def answer(puzzle: Puzzle, language: str, pieces: PieceSet) -> Data:
    titles = theme_titles(puzzle.rules)
    about = [
        *(titles[theme] for theme in puzzle.themes if theme in titles),
        Message("difficulty {number}", number=puzzle.difficulty),
    ]
    arrows = [
        (step.from_cell or step.cell, step.cell) for step in puzzle.moves[0].steps if step.cell
    ]
    with seen_from(puzzle.color):
        words = sentence(_in_words(puzzle.board(), puzzle.moves[0]), language)
    others = (_alternatives(puzzle, played, language) for played in range(0, len(puzzle.moves), 2))
    return {
        "picture": small_diagram(puzzle.board(), language, pieces, dict.fromkeys(arrows)),
        "turns": [_numbered(puzzle, played, language) for played in range(len(puzzle.moves))],
        "words": [words, *(other.render(language) for other in others if other)],
        "about": " · ".join(sentence(phrase, language) for phrase in about),
    }


def _in_words(board: Board, turn: Move) -> Phrase:
    reports = play_reported_turn(board, turn.steps)
    deeds = [firing.deed for report in reports for firing in firings(report) if firing.deed]
    return Firing("answer", (), None, Listing(deeds)).told(reports[0])


def _numbered(puzzle: Puzzle, played: int, language: str) -> str:
    ply, text = (
        played + (not puzzle.color),
        _spelled(puzzle, played, puzzle.moves[played], language),
    )
    if ply % 2 == 0:
        return f"{ply // 2 + 1}.\u00a0{text}"
    return text if played else f"1...\u00a0{text}"


def _spelled(puzzle: Puzzle, played: int, turn: Move, language: str) -> str:
    """In SAN, but a facing is an arrow that points as it would in the diagram."""
    san = puzzle.board(played).san(turn, language)
    for step in turn.steps:
        if step.facing is not None:
            arrow = _FACINGS[(step.facing + (0 if puzzle.color else 4)) % 8]
            san = san.replace(step, step.rpartition("=")[0] + arrow, 1)
    return san


def _alternatives(puzzle: Puzzle, played: int, language: str) -> Phrase | None:
    main, *others = puzzle.good_turns(played)
    if not others:
        return None
    # Another move says more than another ending of the same one.
    others.sort(key=lambda turn: (turn.steps[0] == main.steps[0], len(turn.steps)))
    shown = [_spelled(puzzle, played, turn, language) for turn in others[:_MOST_ALTERNATIVES]]
    # A turn has commas of its own.
    turns: object = " / ".join(shown)
    if rest := len(others) - len(shown):
        turns = Message("{turns}, and {count} more like these", turns=turns, count=rest)
    if played:
        instead = _spelled(puzzle, played, main, language)
        return Message("Also right, instead of {turn}: {turns}.", turn=instead, turns=turns)
    return Message("Also right: {turns}.", turns=turns)
