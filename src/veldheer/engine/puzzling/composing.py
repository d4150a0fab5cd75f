"""Finds out whether a position is a puzzle, and what its solution is."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.board.move import Move
from veldheer.core.proof import MAX_PROOF_TURNS
from veldheer.core.search.state import WIN
from veldheer.engine.deepening import Finding
from veldheer.engine.knowledge import Knowledge
from veldheer.engine.puzzling.analyst import Analyst
from veldheer.tactics.forced_wins import ForcedWins, UnprovedError
from veldheer.tactics.material import clear_gain, lead_of, piece_values
from veldheer.tactics.puzzle import Goal, Puzzle
from veldheer.tactics.themes import themes_of
from veldheer.tactics.turns import endings_of

# Scores, for the solver. After winning material it stands at least `_AHEAD`, and after any other
# turn at most that and `_GAP` less.
_AHEAD, _GAP = 170, 220
# Beside a forced win, no other turn may score more than this.
_NOT_YET_WON = 220
# A defence holds at least the first of these, and every other turn at most the second.
_HOLDING, _LOST = -90, -450
# Endings of a turn within the first margin are as good. Within the second, the shortest is shown.
_AS_GOOD, _THE_SAME = 180, 60
# In a game that starts with such a lead, a score does not tell who is doing well.
_UNEVEN_START, _START_NODES = 400, 2000
# Turns of both sides.
_MOST_THREAT_TURNS, _MOST_LOSS_TURNS = 3, 6
_THREAT_NODES = 30_000
_MOST_MATERIAL_TURNS = 4
_FEWEST_CHOICES, _MOST_WINS_IN_ONE, _MOST_ENDINGS = 3, 2, 48
# A proof gets the same nodes in a draft as later, so that a confirmation seldom runs out of them.
_PROOF_NODES = 500_000
# Further steps make many more turns of each move.
_FURTHER_STEPS_FACTOR = 4
_HASH_MB = 4

# For each turn of a solution: that turn, and then those that are as good.
_Solution = list[list[Move]]


class Choice(NamedTuple):
    best: Finding
    # The best that starts with another step; None if there is no other step.
    second: Finding | None

    @property
    def second_score(self) -> int:
        return self.second.score if self.second else -WIN


class Composer:
    """`nodes` is the size of each search. A puzzle takes a few for every turn of the solver."""

    def __init__(self, rules: Rules, knowledge: Knowledge) -> None:
        self._rules, self._gain = rules, clear_gain(rules)
        self.analyst, self._wins = Analyst(rules, knowledge, _HASH_MB), ForcedWins(rules)
        has_extra_steps = loaded_game(rules).definition.has_extra_steps
        self._proof_nodes = _PROOF_NODES * (_FURTHER_STEPS_FACTOR if has_extra_steps else 1)
        start = self.analyst.search(Board(game=rules), _START_NODES)
        self.is_uneven = start is not None and abs(start.score) >= _UNEVEN_START

    @property
    def node_count(self) -> int:
        """A proof's nodes need no evaluation, and count for less."""
        return self.analyst.node_count + self._wins.node_count // 6

    def may_gain(self, best: Finding, expected: int) -> bool:
        """A cheap test, by a short search and the score that was expected before the last turn."""
        if _is_win(best):
            return (best.turns_left or 0) <= MAX_PROOF_TURNS
        if self._gain is None or best.score - expected < _AHEAD:
            return False
        return self.is_uneven or best.score >= _AHEAD >= expected

    def may_defend(self, board: Board, best: Finding) -> bool:
        """The same for a defence. It notices only the threat of a win in one."""
        return best.score >= _HOLDING and (_is_attacked(board) or self._is_threatened(board, 1))

    def plain_kind(self, board: Board, best: Finding) -> tuple[Goal, int] | None:
        """The goal and the solver's turns, where a short search already shows them."""
        if _is_win(best):
            return Goal.WIN, best.wins_in or 0
        cell = self.analyst.first_step(best).cell
        victim = board.piece_at(cell) if cell else None
        if victim and self._gain and piece_values(self._rules)[victim.letter] >= self._gain:
            assert cell
            if not board.is_attacked_by(victim.color, cell):
                return Goal.MATERIAL, 1
        return None

    def compose(self, played: Board, nodes: int) -> Puzzle | None:
        """The puzzle of the side to move, without its difficulty. The board is between turns."""
        # Neither the history nor the count of quiet turns may bear on the solution.
        position, _, move_number = played.fen().rsplit(" ", 2)
        board = Board(f"{position} 0 {move_number}", game=self._rules)
        if len(board.legal_steps) < _FEWEST_CHOICES or board.is_game_over(claim_draw=True):
            return None
        fen, earlier = board.fen(), played.copy(stack=1)
        last_turn = earlier.pop() if earlier.move_stack else None
        landed = last_turn.to_cell if last_turn else None
        has_taken = bool(last_turn and earlier.is_capture(last_turn))
        self._wins.nodes_left = self._proof_nodes
        with suppress(UnprovedError):
            if found := self._solve(board, nodes, landed, has_taken):
                goal, solution = found
                moves = tuple(choices[0] for choices in solution)
                others = tuple(tuple(choices[1:]) for choices in solution)
                puzzle = Puzzle(self._rules, fen, moves, goal, (), 1, others, last_turn or None)
                return replace(puzzle, themes=themes_of(puzzle))
        return None

    def _solve(
        self, board: Board, nodes: int, landed: str | None, has_taken: bool
    ) -> tuple[Goal, _Solution] | None:
        """The last two say where the opponent's turn ended, and whether it was a capture."""
        best = self.analyst.search(board, nodes)
        if best is None or board.waiting_piece(board.turn):
            return None
        if _is_win(best):
            solution = self._win(board, best, nodes)
            return (Goal.WIN, solution) if solution else None
        # Taking back is no puzzle, and neither is a defence that just takes the newcomer.
        takes_newcomer = landed is not None and self.analyst.first_step(best).cell == landed
        if takes_newcomer and has_taken:
            return None
        choice = self._choice(board, best, nodes)
        if self._is_only_gain(choice) and (solution := self._material(board.copy(), choice, nodes)):
            return Goal.MATERIAL, solution
        if not takes_newcomer and _is_only_hold(choice) and self._is_game_at_stake(board, choice):
            endings = self._good_endings(board, best, nodes, lambda score: score >= _HOLDING)
            return (Goal.DEFEND, [endings]) if endings else None
        return None

    def _choice(self, board: Board, best: Finding, nodes: int) -> Choice:
        return Choice(best, self.analyst.search(board, nodes, [self.analyst.first_step(best)]))

    # Wins

    def _is_only_win(self, choice: Choice) -> bool:
        if choice.second and _is_win(choice.second):
            return False
        return self.is_uneven or choice.second_score <= _NOT_YET_WON

    def _win(self, board: Board, best: Finding, nodes: int) -> _Solution | None:
        assert best.turns_left is not None
        # A proof tries about so many turns: all of the solver's, and one reply to each.
        size = len(board.legal_steps) ** ((best.turns_left + 1) // 2)
        if best.turns_left > MAX_PROOF_TURNS or size > _PROOF_NODES // 2:
            return None
        # A search for another good turn costs less than the proof, and mostly finds one.
        if best.turns_left > 1 and not self._is_only_win(self._choice(board, best, nodes)):
            return None
        solution: _Solution = []
        turns = self._wins.quickest(board, best.turns_left)
        while turns:
            steps = self._wins.winning_steps(board, turns)
            if turns == 1:
                is_clear = bool(solution) or len(steps) <= _MOST_WINS_IN_ONE
            elif not solution:
                is_clear = steps == [self.analyst.first_step(best)]
            else:
                is_clear = len(steps) == 1 and self._is_only_win(
                    Choice(best, self.analyst.search(board, nodes, steps))
                )
            if not is_clear or board.waiting_piece(board.turn):
                return None
            endings = [
                ending
                for step in steps
                for ending in self._wins.winning_endings(board, step, turns, _MOST_ENDINGS + 1)
            ]
            if len(endings) > _MOST_ENDINGS:
                return None
            solution.append(sorted(endings, key=lambda move: len(move.steps)))
            if turns <= 2:
                return solution
            board.push(solution[-1][0])
            if not (reply := self._wins.best_defence(board, turns - 1)):
                return None
            board.push(reply)
            solution.append([reply])
            turns = self._wins.quickest(board, turns - 2)
        return None

    # Material

    def _is_only_gain(self, choice: Choice) -> bool:
        best, second = choice.best.score, choice.second_score
        if self._gain is None or choice.best.turns_left is not None or best - second < _GAP:
            return False
        return self.is_uneven or second <= _AHEAD <= best

    def _material(self, board: Board, choice: Choice, nodes: int) -> _Solution | None:
        """The line ends as soon as the gain is on the board, and the best reply leaves it there."""
        assert self._gain is not None
        solver, solution = board.turn, []
        aim = lead_of(board, solver) + self._gain
        for _ in range(_MOST_MATERIAL_TURNS):
            bar = max(choice.second_score + _GAP // 2, _AHEAD)
            if not (endings := self._good_endings(board, choice.best, nodes, bar.__le__)):
                return None
            solution.append(endings)
            board.push(endings[0])
            is_gained = lead_of(board, solver) >= aim
            answer = None if board.is_game_over() else self.analyst.search(board, nodes // 4)
            if answer is None or answer.turns_left is not None:
                return None
            reply = self.analyst.first_turn(board, answer)
            board.push(reply)
            if is_gained and lead_of(board, solver) >= aim:
                return solution
            solution.append([reply])
            best = None if board.is_game_over() else self.analyst.search(board, nodes)
            if best is None or board.waiting_piece(solver):
                return None
            choice = self._choice(board, best, nodes)
            if not self._is_only_gain(choice):
                return None
        return None

    # Defences

    def _is_game_at_stake(self, board: Board, choice: Choice) -> bool:
        """Saving a piece is not enough for a puzzle."""
        assert choice.second
        is_lost_soon = (choice.second.turns_left or WIN) <= _MOST_LOSS_TURNS
        return is_lost_soon or (
            not _is_attacked(board) and self._is_threatened(board, _MOST_THREAT_TURNS)
        )

    def _is_threatened(self, board: Board, turns: int) -> bool:
        """Whether the opponent would win soon if the side to move could pass."""
        passed = board.copy(stack=False)
        passed.push_null()
        self._wins.nodes_left = _THREAT_NODES
        with suppress(UnprovedError):
            return self._wins.quickest(passed, turns) is not None
        return False

    # Further steps

    def _good_endings(
        self, board: Board, best: Finding, nodes: int, is_enough: Callable[[int], bool]
    ) -> list[Move]:
        """Of the turn that the line starts with, the plainest first. Empty for too many."""
        step = self.analyst.first_step(best)
        endings = list(islice(endings_of(board.copy(), step), _MOST_ENDINGS + 1))
        if len(endings) == 1 or len(endings) > _MOST_ENDINGS:
            return endings[: len(endings) == 1]
        scores = {ending: self._score_after(board, ending, nodes // 8) for ending in endings}
        top = max(scores.values())
        if top < best.score - _AS_GOOD and not is_enough(top):
            return []
        good = [one for one in endings if scores[one] >= top - _AS_GOOD or is_enough(scores[one])]
        return sorted(good, key=lambda m: (scores[m] < top - _THE_SAME, len(m.steps), -scores[m]))

    def _score_after(self, board: Board, turn: Move, nodes: int) -> int:
        after = board.copy()
        after.push(turn)
        if outcome := after.outcome():
            return {None: 0, board.turn: WIN, after.turn: -WIN}[outcome.winner]
        answer = self.analyst.search(after, nodes)
        return -answer.score if answer else 0


def _is_win(finding: Finding) -> bool:
    return finding.score > 0 and finding.turns_left is not None


def _is_attacked(board: Board) -> bool:
    return board.is_check() or board.is_king_attacked(board.turn)


def _is_only_hold(choice: Choice) -> bool:
    return (
        choice.second is not None and choice.best.score >= _HOLDING > _LOST >= choice.second_score
    )
