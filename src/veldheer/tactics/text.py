"""A puzzle as one line of text, for files and the database. docs/puzzles.md gives its fields."""

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.board.move import Move
from veldheer.errors import VeldheerError
from veldheer.i18n import Listing, Message, quoted
from veldheer.tactics.puzzle import EASIEST, HARDEST, Goal, Puzzle

_FIELD_COUNT = 6
_DIFFICULTIES = [str(number) for number in range(EASIEST, HARDEST + 1)]


def puzzle_line(puzzle: Puzzle) -> str:
    turns = ("|".join(map(str, puzzle.good_turns(played))) for played in range(len(puzzle.moves)))
    fields = (
        puzzle.fen,
        " ".join(turns),
        puzzle.goal,
        puzzle.difficulty,
        " ".join(puzzle.themes),
        puzzle.last_turn or "-",
    )
    return "; ".join(map(str, fields))


def read_puzzle(line: str, rules: Rules) -> Puzzle:
    """Refuses a line that is malformed, or that cannot be played by these rules."""
    puzzle = trusted_puzzle(line, rules)
    board = Board(puzzle.fen, game=rules)
    fen = board.fen()
    for played, move in enumerate(puzzle.moves):
        for turn in puzzle.good_turns(played):
            board.parse_uci(str(turn))
        board.push(move)
    if fen != puzzle.fen:
        raise VeldheerError(Message("the position must be written as {fen}", fen=fen))
    return puzzle


def trusted_puzzle(line: str, rules: Rules) -> Puzzle:
    """As `read_puzzle`, without playing the turns."""
    fields = [field.strip() for field in line.split(";", _FIELD_COUNT)]
    if len(fields) != _FIELD_COUNT:
        raise VeldheerError(
            Message("a puzzle has {count} fields, with ; between them", count=_FIELD_COUNT)
        )
    fen, solution, goal, difficulty, themes, last_turn = fields
    turns = [tuple(map(Move, choices.split("|"))) for choices in solution.split()]
    if len(turns) % 2 == 0:
        raise VeldheerError(Message("a solution must end on the solver's turn"))
    if goal not in list(Goal):
        goals = Listing(Goal, choices=True)
        raise VeldheerError(
            Message("a puzzle's goal is {goals}, not {given}", goals=goals, given=quoted(goal))
        )
    if difficulty not in _DIFFICULTIES:
        raise VeldheerError(
            Message(
                "a difficulty is {lowest} to {highest}, not {given}",
                lowest=EASIEST,
                highest=HARDEST,
                given=quoted(difficulty),
            )
        )
    return Puzzle(
        rules,
        fen,
        tuple(choices[0] for choices in turns),
        Goal(goal),
        tuple(themes.split()),
        int(difficulty),
        tuple(choices[1:] for choices in turns),
        None if last_turn == "-" else Move(last_turn),
    )
