"""What a worksheet says and shows. Its template finds the size at which the diagrams fit."""

from collections.abc import Iterable, Iterator, Sequence

from veldheer.board.games import loaded_game
from veldheer.board.tallies import reminders_of, tally_sentences
from veldheer.errors import checked_language
from veldheer.guide.wording import sentence
from veldheer.i18n import Message, Phrase
from veldheer.printing.choices import PUZZLES_A_PAGE
from veldheer.printing.paper import Paper
from veldheer.printing.pictures import credit_line
from veldheer.printing.typesetting import Data, Typesetter, typeset
from veldheer.printing.worksheet.answers import answer
from veldheer.printing.worksheet.diagrams import side_icon, small_diagram
from veldheer.printing.worksheet.selection import Selection
from veldheer.render.faces import PieceSet
from veldheer.rules.definition import Definition
from veldheer.tactics.puzzle import Puzzle
from veldheer.tactics.tasks import task_of
from veldheer.tactics.themes import theme_titles

# As columns and rows.
_USUAL_GRID, _LARGE_GRID = (3, PUZZLES_A_PAGE // 3), (2, 3)
# More would not fit beside the pupil's name.
_MOST_THEMES_IN_TITLE = 2


def worksheet_pdf(
    puzzles: Sequence[Puzzle],
    selection: Selection,
    *,
    large: bool = False,
    with_answers: bool = True,
    language: str = "en",
    paper: Paper = Paper.A4,
    pieces: PieceSet = "symbols",
    typesetter: Typesetter = typeset,
) -> bytes:
    """The puzzles are those that `selected` gave for the selection."""
    language, rules = checked_language(language), puzzles[0].rules
    definition = loaded_game(rules).definition

    def say(*phrases: Phrase) -> str:
        return _sentences(phrases, language)

    titles = [theme_titles(rules)[theme] for theme in dict.fromkeys(selection.themes)]
    if not 1 <= len(titles) <= _MOST_THEMES_IN_TITLE:
        titles = [Message("Puzzles")]
    arrows = Message("An arrow after a cell shows which way the piece there must point.")
    data = {
        "language": language,
        "paper": paper.size,
        "grid": _LARGE_GRID if large else _USUAL_GRID,
        "title": f"{rules.name(language)}: {' · '.join(map(say, titles))}",
        "subtitle": say(_subtitle(puzzles, selection.number)),
        "name": say(Message("Name")),
        "date": say(Message("Date")),
        "instructions": say(*_instructions(definition, puzzles)),
        "credit": credit_line(definition, language),
        "puzzles": [_question(puzzle, language, pieces) for puzzle in puzzles],
        "answers-title": say(Message("Answers")),
        "answers-note": say(arrows) if definition.has_facings else "",
        "answers": [answer(puzzle, language, pieces) for puzzle in puzzles if with_answers],
    }
    return typesetter("worksheet", data)


def _sentences(phrases: Iterable[Phrase], language: str) -> str:
    return " ".join(sentence(phrase, language) for phrase in phrases)


def _subtitle(puzzles: Sequence[Puzzle], number: int) -> Phrase:
    easiest, hardest = puzzles[0].difficulty, puzzles[-1].difficulty
    difficulty = Message("difficulty {number}", number=easiest)
    if easiest != hardest:
        difficulty = Message("difficulty {easiest} to {hardest}", easiest=easiest, hardest=hardest)
    return Message("Worksheet {number}, {difficulty}", number=number, difficulty=difficulty)


def _instructions(definition: Definition, puzzles: Sequence[Puzzle]) -> Iterator[Phrase]:
    yield Message("You always play from the bottom. Draw your move as an arrow, and write it down.")
    if any(puzzle.turn_count > 1 for puzzle in puzzles):
        yield Message("If you need more moves, write those down too.")
    if definition.has_facings:
        yield Message("If you turn a piece, draw which way it points.")
    if definition.has_hands:
        yield Message("Your pieces in hand are on the right, and your opponent's on the left.")
    elif definition.has_reserve:
        yield Message("Your lost pieces are on the right, and your opponent's on the left.")
    yield from (part.paper_convention for part in definition.parts if part.paper_convention)


def _question(puzzle: Puzzle, language: str, pieces: PieceSet) -> Data:
    board, definition = puzzle.board(), loaded_game(puzzle.rules).definition
    notes = [*tally_sentences(board, puzzle.color), *tally_sentences(board, not puzzle.color)]
    side = definition.sides[not puzzle.color].name
    return {
        "picture": small_diagram(board, language, pieces),
        "icon": side_icon(board, language, pieces),
        "side": sentence(Message("{side} to move.", side=side), language),
        "task": sentence(task_of(puzzle), language),
        "notes": _sentences([*notes, *reminders_of(board)], language),
    }
