"""Writes a game as PGN in the standard's export form."""

import re
from collections.abc import Mapping

from veldheer.errors import LimitError
from veldheer.i18n import Message
from veldheer.records.comments import comment_text, escaped
from veldheer.records.limits import (
    MAX_GAME_SIZE,
    MAX_NAG,
    MAX_NESTING,
    MAX_TAGS,
    MAX_TEXT,
    MAX_TURNS,
)
from veldheer.records.node import GameNode, push_recorded
from veldheer.records.pgn.tag_text import ROSTER, write_tag
from veldheer.records.wording import move_number

LINE_LENGTH = 79
# A command stays on one line, and no line may start like a tag or an escape.
_COMMENT_WORD = re.compile(r"(?:\[%[^\]\[]{0,60}\]|\S)+(?: (?:%|\[(?!%))\S*)*")


def write_pgn(root: GameNode, headers: Mapping[str, str]) -> str:
    """Refuses a game that could not be read back."""
    names = [*ROSTER, *sorted(headers.keys() - ROSTER.keys())]
    tags = [write_tag(name, headers[name]) for name in names]
    text = "\n".join([*tags, "", *_Movetext(root).finish(headers["Result"]), ""])
    too_many = len(headers.items() - ROSTER.items()) > MAX_TAGS
    if (
        too_many
        or max(len(headers[name]) for name in names) > MAX_TEXT
        or len(text) > MAX_GAME_SIZE
    ):
        raise _too_large()
    return text


def _too_large() -> LimitError:
    return LimitError(Message("this game is beyond the limits of a record"))


class Lines:
    """Fills lines with words."""

    def __init__(self) -> None:
        self._lines = [""]
        self._opening = ""

    def open_with(self, sign: str) -> None:
        """The sign waits for the next word, so that no line ends on it."""
        self._opening += sign

    def add(self, word: str, *, gap_before: bool = True) -> None:
        word, self._opening = self._opening + word, ""
        gap = " " if gap_before and self._lines[-1] else ""
        if self._lines[-1] and len(self._lines[-1]) + len(gap) + len(word) > LINE_LENGTH:
            self.end_line()
            gap = ""
        self._lines[-1] += gap + word

    def end_line(self) -> None:
        if self._lines[-1]:
            self._lines.append("")

    def finish(self, last_word: str) -> list[str]:
        self.add(last_word)
        return self._lines


class _Movetext(Lines):
    def __init__(self, root: GameNode) -> None:
        super().__init__()
        self._board = root.board()
        self._needs_number = True
        self._turns = 0
        # Held back, because comments that touch are read as one.
        self._comment = comment_text(root.starting_comment, root.comment)
        first = root.next()
        self._nags(root.nags if first is None else set())
        self._early_nags = set() if first is None else root.nags
        self._tree(root)
        self._flush_comment()

    def _tree(self, root: GameNode) -> None:
        """Without recursion: for each open line, its last node's siblings still to be written."""
        lines: list[tuple[GameNode, list[GameNode], int]] = []
        node, siblings, turns = root, list[GameNode](), 0
        while True:
            if siblings:
                if len(lines) == MAX_NESTING:
                    raise _too_large()
                self._board.pop()
                lines.append((node, siblings, turns))
                node, siblings, turns = siblings.pop(), [], 1
                self._bracket("(")
                self._turn(node)
            elif following := node.variations:
                node, siblings, turns = following[0], following[:0:-1], turns + 1
                self._turn(node)
            elif lines:
                for _ in range(turns):
                    self._board.pop()
                self._bracket(")")
                node, siblings, turns = lines.pop()
                push_recorded(self._board, node.move)
            else:
                return

    def _bracket(self, sign: str) -> None:
        self._flush_comment()
        if sign == "(":
            self.open_with(sign)
        else:
            self.add(sign, gap_before=False)
        self._needs_number = True

    def _turn(self, node: GameNode) -> None:
        assert node.move is not None
        self._turns += 1
        if self._turns > MAX_TURNS:
            raise _too_large()
        if node.starting_comment:
            self._comment = comment_text(self._comment, node.starting_comment)
        self._flush_comment()
        san = self._board.san(node.move)
        is_numbered = self._needs_number or self._board.turn
        self.add(f"{move_number(self._board)} {san}" if is_numbered else san)
        push_recorded(self._board, node.move)
        self._needs_number = False
        self._nags(node.nags | self._early_nags)
        self._early_nags = set()
        self._comment = node.comment

    def _nags(self, nags: set[int]) -> None:
        for nag in sorted(nags):
            if nag not in range(MAX_NAG + 1):
                raise LimitError(Message("a NAG is a number from 0 to {most}", most=MAX_NAG))
            self.add(f"${int(nag)}")

    def _flush_comment(self) -> None:
        comment, self._comment = self._comment, ""
        if not comment:
            return
        comment = escaped(comment)
        if len(comment) > MAX_TEXT:
            raise _too_large()
        self._needs_number = True
        for word in _COMMENT_WORD.findall(f"{{{comment}}}"):
            self.add(word)
