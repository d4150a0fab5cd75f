"""Reads a game in KIF, or in KI2, which has no move numbers and no cells of departure."""

import re

from veldheer.board.piece import BLACK, WHITE
from veldheer.i18n import Message, quoted
from veldheer.records.fault import RecordFault
from veldheer.records.shogi import endings
from veldheer.records.shogi import kif_words as words
from veldheer.records.shogi.draft import Draft
from veldheer.records.shogi.kif_diagram import Diagram, is_diagram_line
from veldheer.records.shogi.moves import HINTS, WrittenMove
from veldheer.records.shogi.position import Square
from veldheer.records.shogi.signs import plain
from veldheer.records.shogi.transcript import Transcript
from veldheer.records.shogi.tree import Tree

_COMMENT_SIGNS = ("*", "\uff0a", "&")
_COLON = re.compile("[:\uff1a]")
_HEADER = re.compile(rf"(?![0-9]+[ .]|変化|まで|{words.MARK})([^:]{{1,40}}?) ?:(?!//).*")
_COLUMN_TITLES = re.compile("手数-+指手.*")
_VARIATION = re.compile("変化 ?: ?([0-9]{1,6}) ?手目?")
_SUMMARY = re.compile("まで[ 、]?(?:([0-9]{1,6}) ?手)?(.*)")
_WINNER = re.compile(rf"({words.SIDE})の?.{{0,4}}?(勝|負|敗|切れ(?!勝))")
_ENDING = re.compile(words.ENDING)
_MOVE = (
    rf"(?P<move>(?:(?P<square>{words.SQUARE})同?|[同仝]) ?(?P<piece>{'|'.join(words.PIECES)})"
    rf"(?P<hints>[{HINTS}]{{0,3}})(?P<action>打|不成|生|成)? ?(?:\((?P<origin>[1-9]{{2}}|00)\))?)"
)
_TIME = r"\( ?(?P<time>[0-9]{1,5}(?:: ?[0-9]{1,2}){1,2}(?:\.[0-9]{1,3})?) ?(?:/[0-9:. ]*)?\)"
_ENTRY = re.compile(
    rf"(?:(?P<number>[0-9]{{1,6}})\.? ?)?(?P<mark>{words.MARK})? ?"
    rf"(?:{_MOVE}|(?P<ending>{words.ENDING})|パス) ?(?:{_TIME})? ?\+? ?"
)
_ENTRY_START = re.compile(rf"[0-9]+\.? ?[1-9]?[^ -~]|{words.MARK}")


def _first_entry(text: str) -> re.Match[str] | None:
    """A header or a title may start with the word of an ending, as 封じ手時刻 does."""
    entry = _ENTRY.match(text)
    if entry is None or entry["number"] or entry["mark"] or entry["move"]:
        return entry
    is_last = text[entry.end() : entry.end() + 1] in ("", "#")
    return entry if is_last or _ENTRY.match(text, entry.end()) else None


class KifDraft(Draft):
    def __init__(self) -> None:
        super().__init__()
        self._diagram = Diagram(self._position, self.notes)
        self._handicap = words.EVEN
        # After a diagram, the count may start anywhere.
        self._first_number: int | None = None
        self._has_play = self._is_after_ending = self._has_column_titles = False
        self._first_header: tuple[str, int] | None = None
        self._closing_headers = set(words.CLOSING_HEADERS)

    def claims(self, line: str) -> bool:
        if line.startswith(("#", *_COMMENT_SIGNS)):
            return True
        text = plain(line)
        if (entry := _first_entry(text)) or _SUMMARY.match(text):
            self.is_game = self._has_play = True
            self._is_after_ending = entry is None or bool(entry["ending"])
            return True
        header = _HEADER.fullmatch(text)
        if header and header[1] in self._closing_headers:
            self._closing_headers.remove(header[1])
            self.is_game = True
            return True
        is_known = header and header[1] in words.TAGS
        if is_known or is_diagram_line(text) or _COLUMN_TITLES.match(text):
            self.is_game = True
        elif not (header and self._is_after_ending):
            return True
        return not self._has_play

    def take(self, line: str) -> None:
        if line.startswith(_COMMENT_SIGNS):
            self._remarks.add(line[1:])
            return
        text = plain(line)
        if text.startswith("#"):
            return
        if _COLUMN_TITLES.match(text):
            self._has_column_titles = True
            return
        if _first_entry(text):
            self._take_entries(text, line)
        elif match := _VARIATION.fullmatch(text):
            self._begun().branch(int(match[1]) - self._number_at(0))
        elif match := _SUMMARY.fullmatch(text):
            self._take_summary(match[1], match[2])
        elif is_diagram_line(text):
            self._position_line = self._position_line or self.notes.line
            self._diagram.take(text)
        elif (match := _HEADER.fullmatch(text)) and (
            self._tree is None or match[1] in words.CLOSING_HEADERS
        ):
            self._take_header(match[1], _COLON.split(line, maxsplit=1)[-1].strip(), line)
        elif _ENTRY_START.match(text) or (self._tree and not self._tree.has_ended):
            raise self._unreadable(line)
        else:
            self._leave_out(line)

    def leave_out_bare_headers(self) -> None:
        has_body = self._has_play or self._has_column_titles or self._position_line
        if self._first_header and not has_body:
            self.is_game = False
            self._leave_out(*self._first_header)

    def _unreadable(self, line: str) -> RecordFault:
        cause = Message("{text} is not a move in KIF; start a remark with *", text=quoted(line))
        return self.notes.fault(cause)

    def _take_header(self, key: str, value: str, line: str) -> None:
        tag = words.TAGS.get(key)
        self._first_header = self._first_header or (line, self.notes.line)
        if tag == "Handicap":
            self._handicap = plain(value) or words.EVEN
            self._position_line = self.notes.line
            if self._handicap == words.EVEN:
                return
        self._add_header(tag, value, line)

    def _complete_position(self) -> None:
        diagram, position = self._diagram, self._position
        missing = words.handicap_squares(self._handicap)
        self._check_rank_count(diagram.rank_count)
        if not diagram.rank_count:
            if missing is None:
                cause = Message(
                    "the handicap {name} is not known, and there is no diagram",
                    name=quoted(self._handicap),
                )
                raise RecordFault(self._position_line, cause)
            position.fill()
            for square in missing:
                del position.pieces[square]
        if diagram.holder_of_the_rest is not None:
            position.hands[diagram.holder_of_the_rest] += position.unused()
        usual_turn = BLACK if missing and not position.turns_played % 2 else WHITE
        position.turn = usual_turn if diagram.turn is None else diagram.turn
        self._last_target = diagram.last_target

    def _take_entries(self, text: str, line: str) -> None:
        tree, at = self._begun(), 0
        while at < len(text) and text[at] != "#":
            entry = _ENTRY.match(text, at)
            if entry is None:
                raise self._unreadable(line)
            at = entry.end()
            self._check_number(tree, entry)
            if entry["ending"]:
                tree.end(words.ENDINGS[entry["ending"]])
                continue
            # Before the move is blamed: a line that is cut short may read as another move.
            if at < len(text) and text[at] != "#" and not _ENTRY.match(text, at):
                raise self._unreadable(line)
            tree.play(self._move(tree, entry) if entry["move"] else None)
            if entry["time"]:
                parts = reversed(entry["time"].split(":"))
                tree.set_time(sum(float(part) * 60**power for power, part in enumerate(parts)))

    def _number_at(self, length: int) -> int:
        return length + (self._first_number or self._position.turns_played + 1)

    def _check_number(self, tree: Tree | Transcript, entry: re.Match[str]) -> None:
        if not entry["number"] or tree.has_ended:
            return
        number = int(entry["number"])
        if self._first_number is None and self._diagram.rank_count and not tree.length:
            self._first_number = number
        expected = self._number_at(tree.length)
        if number == expected or self._is_transcribing:
            return
        cause = Message(
            "move {expected} is numbered {number}; is a move missing?",
            expected=expected,
            number=number,
        )
        # Some programs give the ending the last move's number.
        if not (entry["ending"] and number == expected - 1):
            raise self.notes.fault(cause)

    def _move(self, tree: Tree | Transcript, entry: re.Match[str]) -> WrittenMove:
        target = words.read_square(entry["square"]) if entry["square"] else tree.last_target
        if target is None:
            cause = Message(
                "{move} refers to the move before, but there is none", move=entry["move"]
            )
            raise self.notes.fault(cause)
        origin = entry["origin"]
        return WrittenMove(
            text=entry["move"].strip(),
            letter=words.PIECES[entry["piece"]],
            target=target,
            origin=Square.from_digits(origin) if origin not in (None, "00") else None,
            is_drop=entry["action"] == "打" or origin == "00",
            promotes=entry["action"] == "成",
            hints=entry["hints"],
            color=words.SIDE_MARKS.get(entry["mark"]),
        )

    def _take_summary(self, count: str | None, text: str) -> None:
        tree, word, named = self._begun(), _ENDING.search(text), _WINNER.search(text)
        ending = words.ENDINGS[word[0]] if word else None
        winner = words.SIDES[named[1]] == (named[2] == "勝") if named else None
        counts = (tree.length, self._number_at(tree.length) - 1)
        # A foul may or may not have been counted.
        if count and int(count) not in counts and ending not in endings.FOULS:
            self.notes.warn(
                Message(
                    "this line counts {count} moves, but there are {actual}",
                    count=int(count),
                    actual=counts[1],
                )
            )
        if ending or named:
            tree.end(ending, winner)
        else:
            self.notes.warn(Message("the ending {text} is not known", text=quoted(text)))
