"""The parts of a rules page and of a path. Their text gets its language when a page is drawn."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import Rules
from veldheer.guide.practice import practice_rules
from veldheer.i18n import Message, Phrase
from veldheer.render.faces import PieceSet
from veldheer.rules.pieces import State

WELL_DONE = Message("Well done!")


class Example(NamedTuple):
    """A position to try, with a turn that shows the rule."""

    fen: str
    turn: str
    # A regular expression for all the turns that do the task.
    accept: str
    task: Phrase
    result: Phrase = WELL_DONE
    # The turns played from the FEN before it is the reader's go.
    before: tuple[str, ...] = ()
    # A move that the task says is not allowed.
    refused: str | None = None
    # What a turn that does not do the task is told, if there is more to say than just that.
    miss: Phrase | None = None
    # By the reader's turn: the opponent's answer, which shows why it was right or wrong.
    replies: Mapping[str, str] = {}
    # Whether finding the piece is part of the task. Otherwise it is picked up for the reader.
    is_riddle: bool = False
    # Cells that must all be visited. Only the reader moves then, under the rules for practice.
    targets: tuple[str, ...] = ()
    # The turns after `turn` on a shortest way to them.
    later: tuple[str, ...] = ()

    def board(self, rules: Rules) -> Board:
        board = Board(self.fen, game=practice_rules(rules) if self.targets else rules)
        for turn in self.before:
            board.push_uci(turn)
        return board


class Topic(NamedTuple):
    key: str
    title: Phrase
    text: Sequence[Phrase]
    # The finer points. In a game whose source is silent on them, they are our rulings.
    details: Sequence[Phrase] = ()
    rulings: Sequence[Phrase] = ()
    examples: Sequence[Example] = ()
    # Markup for the box from (-50, -50) to (50, 50), for a language and a piece set.
    picture: Callable[[str, PieceSet], str] | None = None
    # The piece that it is about.
    piece: State | None = None
    # The code of the figure that it shows.
    figure: str | None = None


class Section(NamedTuple):
    key: str
    title: Phrase
    text: Sequence[Phrase]
    topics: Sequence[Topic]
    rulings: Sequence[Phrase] = ()
    # Whether its topics are so many that they stand side by side.
    is_gallery: bool = False


class Guide(NamedTuple):
    introduction: Sequence[Phrase]
    basics: Sequence[Phrase]
    board: Sequence[Phrase]
    sections: Sequence[Section]
