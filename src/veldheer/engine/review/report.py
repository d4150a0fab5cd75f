"""A reviewed game as JSON."""

from veldheer.cli.commands.review.report import positions_before, sans, tally
from veldheer.engine.annotation import better_line
from veldheer.engine.review import Evaluation, TurnReview
from veldheer.records.formats import game_id
from veldheer.records.game import Game


def game_as_json(
    number: int, game: Game, reviews: list[TurnReview], language: str
) -> dict[str, object]:
    turns = [
        {
            "number": board.fullmove_number,
            "side": "white" if review.color else "black",
            "move": review.move.uci(),
            "san": board.san(review.move, language),
            "before": _evaluation(review.before),
            "after": _evaluation(review.after),
            "loss": round(review.loss, 3),
            "mark": review.mark,
            "misses_win": review.misses_win,
            "allows_win": review.allows_win,
            "better": [move.uci() for move in better_line(review)],
            "better_san": sans(board, better_line(review), language),
        }
        for board, review in positions_before(game, reviews)
    ]
    return {
        "number": number,
        "game": game_id(game),
        "headers": dict(game.headers),
        "start_fen": game.board().fen(),
        "turns": turns,
        "tally": {"white": tally(reviews, True), "black": tally(reviews, False)},
    }


def _evaluation(evaluation: Evaluation) -> dict[str, object]:
    return evaluation._asdict() | {"expectation": round(evaluation.expectation, 3)}
