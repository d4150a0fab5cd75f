"""A reviewed game for a reader in the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from rich.table import Table
from rich.text import Text

from veldheer.board.board import Board
from veldheer.board.move import Move
from veldheer.cli.commands.review.graph import MARK_STYLES, graph
from veldheer.cli.terminal.screen import Screen
from veldheer.engine.annotation import SIGNS, better_line, verdict
from veldheer.engine.review import Evaluation, Mark, TurnReview
from veldheer.i18n import Message
from veldheer.play.endings import side_name
from veldheer.records.game import Game
from veldheer.records.node import push_recorded
from veldheer.records.wording import move_number

_HEADINGS: Final = {
    Mark.INACCURACY: Message("Inaccuracies"),
    Mark.MISTAKE: Message("Mistakes"),
    Mark.BLUNDER: Message("Blunders"),
}


def positions_before(
    game: Game, reviews: Iterable[TurnReview]
) -> Iterator[tuple[Board, TurnReview]]:
    """For any of the game's reviews, in order. Each board is the same one, moved on."""
    board, moves = game.board(), iter(game.mainline_moves())
    for review in reviews:
        while board.ply() < review.ply:
            push_recorded(board, next(moves))
        yield board, review


def sans(board: Board, moves: Iterable[Move], language: str) -> list[str]:
    board, texts = board.copy(), []
    for move in moves:
        texts.append(board.san(move, language))
        push_recorded(board, move)
    return texts


def numbered_line(board: Board, moves: Iterable[Move], language: str) -> str:
    words = []
    for ply, san in enumerate(sans(board, moves, language), start=board.ply()):
        words.append(san if ply % 2 else f"{ply // 2 + 1}. {san}")
    return " ".join(words if board.turn else [move_number(board), *words])


def marked_turn(board: Board, review: TurnReview, language: str) -> str:
    assert review.mark is not None
    return numbered_line(board, [review.move], language) + SIGNS[review.mark]


def tally(reviews: Sequence[TurnReview], color: bool) -> dict[Mark, int]:
    marks = [review.mark for review in reviews if review.color == color]
    return {mark: marks.count(mark) for mark in Mark}


class Report:
    def __init__(self, screen: Screen, game: Game, reviews: list[TurnReview]) -> None:
        self._screen, self._game, self._reviews = screen, game, reviews

    def show(self, number: int, marked: list[TurnReview] | None) -> None:
        """Without `marked`, only the graph and the tally."""
        screen, game = self._screen, self._game
        title = Message(
            "Game {number}: {white} against {black} ({name}, {result})",
            number=number,
            white=self._player(True),
            black=self._player(False),
            name=game.rules.name(screen.language),
            result=game.headers["Result"],
        )
        screen.say(title, "bold")
        screen.say()
        if not self._reviews:
            screen.say(Message("This game has no moves."))
            screen.say()
            return
        top, bottom = (screen.text(side_name(game.rules, color)) for color in (True, False))
        screen.show(graph(self._reviews, top, bottom, screen.console.width))
        screen.say()
        if marked is not None:
            self._list(marked)
            screen.say()
        screen.console.print(self._tally())
        screen.say()

    def _player(self, color: bool) -> str:
        name = self._game.headers["White" if color else "Black"]
        return name if name.strip("? ") else self._screen.text(side_name(self._game.rules, color))

    def _list(self, marked: list[TurnReview]) -> None:
        screen = self._screen
        if not marked:
            screen.say(Message("No mistakes were found."))
        for board, review in positions_before(self._game, marked):
            assert review.mark is not None
            line = Text.assemble(
                (marked_turn(board, review, screen.language), f"bold {MARK_STYLES[review.mark]}"),
                f"  {screen.text(verdict(review))}",
                (f" ({_standing(review.before)} → {_standing(review.after)})", "dim"),
            )
            screen.console.print(line, soft_wrap=True)
            better = numbered_line(board, better_line(review), screen.language)
            screen.say("    " + screen.text(Message("Better: {line}", line=better)))

    def _tally(self) -> Table:
        table = Table(box=None, pad_edge=False)
        table.add_column(overflow="fold")
        for mark, heading in _HEADINGS.items():
            table.add_column(f"{self._screen.text(heading)} {SIGNS[mark]}", justify="right")
        for color in (True, False):
            counts = tally(self._reviews, color).values()
            table.add_row(Text(self._player(color)), *map(str, counts))
        return table


def _standing(evaluation: Evaluation) -> str:
    if evaluation.wins_in is None:
        return f"{evaluation.score / 100:+z.1f}"
    return f"#{evaluation.wins_in}"
