"""The topics of a rules page or a path, and their exercises, in the reader's language."""

from functools import partial

from pydantic import BaseModel, Field

from veldheer.board.games import Rules, loaded_game
from veldheer.board.step import Step, step_texts
from veldheer.guide.content import WELL_DONE, Example, Topic
from veldheer.guide.wording import sentence
from veldheer.i18n import Message, Phrase
from veldheer.render.faces import piece_sets_of
from veldheer.web.schemas.requests import Color, color_name


class Exercise(BaseModel):
    fen: str
    moves: list[str] = Field(description="Played before it is the reader's go.")
    solution: list[str] = Field(description="Turns that do the task: one, unless it has targets.")
    accept: str = Field(description="A pattern for all turns that do it.")
    targets: list[str] = Field(description="Cells to visit, while only the reader moves.")
    replies: dict[str, str] = Field(description="The opponent's answer to some of the turns.")
    side: Color = Field(description="The reader's, which is at the bottom.")
    origin: str | None = Field(description="The cell of the piece to pick up.")
    has_trays: bool = Field(description="Whether pieces beside the board can play a part.")
    task: str
    done: str
    miss: str


def topic_helpers(rules: Rules, language: str) -> dict[str, object]:
    """What a template needs to show topics."""
    piece_sets = piece_sets_of(loaded_game(rules).definition)

    def pictures(topic: Topic) -> list[str]:
        """One for each piece set in which it looks different."""
        drawn = (topic.picture(language, each) for each in piece_sets if topic.picture)
        return list(dict.fromkeys(drawn))

    return {
        "say": partial(sentence, language=language),
        "pictures": pictures,
        "piece_sets": piece_sets,
        "exercise": lambda example: exercise_view(rules, example, language).model_dump(),
    }


def exercise_view(rules: Rules, example: Example, language: str) -> Exercise:
    def say(*phrases: Phrase) -> str:
        return " ".join(sentence(phrase, language) for phrase in phrases)

    board, parts = example.board(rules), loaded_game(rules).definition.parts
    has_spare = any(board.reserve(color) or board.waiting_piece(color) for color in (True, False))
    shows_captured = not example.targets and any(part.uses_first_capture() for part in parts)
    is_plain = example.result is WELL_DONE
    return Exercise(
        fen=example.fen,
        moves=list(example.before),
        solution=[example.turn, *example.later],
        accept=example.accept,
        targets=list(example.targets),
        replies=dict(example.replies),
        side=color_name(board.turn),
        origin=None if example.is_riddle else Step(step_texts(example.turn)[0]).from_cell,
        has_trays=has_spare or shows_captured,
        task=say(example.task),
        done=say(WELL_DONE) if is_plain else say(Message("Done!"), example.result),
        miss=say(example.miss or Message("That is allowed too. Start again to try the task.")),
    )
