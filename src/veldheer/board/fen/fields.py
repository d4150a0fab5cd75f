"""FEN for every game. The reader refuses all that the compiled core could not hold."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from veldheer.board.alphabets import foreign_letter
from veldheer.board.fen.en_passant import read_passing, write_passing
from veldheer.board.fen.epd import split_epd
from veldheer.board.fen.rights import (
    read_castling,
    read_coming,
    read_returned,
    write_castling,
    write_coming,
    write_returned,
)
from veldheer.board.fen.sfen import as_fen
from veldheer.board.piece import Piece
from veldheer.core.position import NOTHING_COMING, OWED_A_PIECE
from veldheer.core.setup import Setup
from veldheer.errors import InvalidFenError
from veldheer.i18n import Message, Phrase, quoted
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import BLACK, WHITE
from veldheer.rules.limits import MAX_COUNTER, MAX_FEN_LENGTH, MAX_PIECES
from veldheer.rules.pieces import Kind, State

_PLACEMENT = re.compile(r"([^\[\]]*)(?:\[([^\[\]]*)\])?")
_RANK_PART = re.compile(r"([1-9][0-9]{0,2})|(\+?[A-Za-z])(?:\(([0-7])\))?|(.)")


class Reading(NamedTuple):
    setup: Setup
    fullmove_number: int
    warnings: list[Phrase]


def piece_of(definition: Definition, state: State) -> Piece:
    facing = state.facing if definition.rotation else None
    return Piece(state.kind.letter, state.color == WHITE, facing)


def king_cell(definition: Definition, cells: Sequence[int], color: int) -> int | None:
    return next(iter(_kings(definition, cells, color)), None)


def _kings(definition: Definition, cells: Sequence[int], color: int) -> list[int]:
    kings = {n for n, s in definition.states.items() if s.color == color and definition.is_king(s)}
    return [cell for cell, state in enumerate(cells) if state in kings]


def _may_lack_a_king(definition: Definition) -> bool:
    """After its capture; or as the attacker in a mating problem, as is the custom in shogi."""
    ending = definition.ending
    return not ending.has_check or (bool(definition.drop) and not ending.bare_king)


class Fen:
    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        # By state.
        self.pieces = [None, *(piece_of(definition, s) for s in definition.states.values())]
        self._symbols = [str(piece or "") for piece in self.pieces]
        # Unless castling is from any file: for each right, the king's and the partner's cell.
        self.castling_cells: list[tuple[int | None, int | None]] | None = None

    def write(self, setup: Setup, fullmove_number: int, *, shredder: bool = False) -> str:
        definition = self._definition
        placement = "/".join(
            self._write_rank(setup.cells[rank[0] : rank[-1] + 1])
            for rank in reversed(definition.geometry.ranks)
        )
        if definition.has_reserve:
            white, black = (reserve_letters(definition, counts) for counts in setup.reserves)
            placement += f"[{white}{black.lower()}]"
        rights = write_coming(definition, setup) + write_castling(definition, setup, shredder)
        rights += write_returned(setup)
        passed = write_passing(definition, setup)
        side = "wb"[setup.color]
        clock, number = min(setup.clock, MAX_COUNTER), min(fullmove_number, MAX_COUNTER)
        return f"{placement} {side} {rights or '-'} {passed} {clock} {number}"

    def _write_rank(self, states: list[int]) -> str:
        text, gap = "", 0
        for state in states:
            if state:
                text += f"{gap}{self._symbols[state]}" if gap else self._symbols[state]
            gap = 0 if state else gap + 1
        return f"{text}{gap}" if gap else text

    def read(self, text: str) -> Reading:
        """Raises InvalidFenError with the cause alone."""
        definition = self._definition
        placement, side, rights, passed, clock, number = _six_fields(definition, text)
        cells, reserves = self.read_pieces(placement)
        if side not in {"w", "b"}:
            cause = Message("the side to move must be w or b, not {text}", text=quoted(side))
            raise InvalidFenError(cause)
        color = "wb".index(side)
        self._check_pieces(cells)

        castling: list[int | None] = [None] * 4
        coming, warnings = [NOTHING_COMING] * 2, list[Phrase]()
        has_returned, rights = read_returned(definition, rights)
        if definition.give_back:
            coming = read_coming(definition, rights, reserves)
        elif definition.castling:
            kings = [king_cell(definition, cells, owner) for owner in (WHITE, BLACK)]
            castling, warnings = read_castling(
                definition, rights, cells, kings, self.castling_cells
            )
        elif rights != "-":
            raise InvalidFenError(
                Message(
                    "this game has no castling, so field three must be -, not {text}",
                    text=quoted(rights),
                )
            )
        waiting = sum(kind < OWED_A_PIECE for kind in coming)
        if len(cells) - cells.count(0) + sum(map(sum, reserves)) + waiting > MAX_PIECES:
            raise InvalidFenError(Message("it has more than {most} pieces", most=MAX_PIECES))
        en_passant, slant = read_passing(definition, passed, cells, color)
        setup = Setup(
            cells,
            color,
            reserves,
            castling,
            en_passant,
            coming,
            _counter(clock),
            has_returned,
            slant,
        )
        return Reading(setup, max(_counter(number), 1), warnings)

    def read_pieces(self, field: str) -> tuple[list[int], list[list[int]]]:
        """The cells and reserves of a first field, whether or not they could belong to a game."""
        definition = self._definition
        match = _PLACEMENT.fullmatch(field)
        if not match or (match[2] is not None) != definition.has_reserve:
            raise InvalidFenError(
                Message("the captured pieces must follow the board in brackets, even if empty: []")
                if definition.has_reserve
                else Message("this game lists no captured pieces in brackets")
            )
        texts = match[1].split("/")
        if len(texts) != definition.geometry.height:
            cause = Message(
                "the board has {height} ranks, not {count}",
                height=definition.geometry.height,
                count=len(texts),
            )
            raise InvalidFenError(cause)
        cells = [state for y, text in enumerate(texts[::-1]) for state in self._read_rank(text, y)]
        reserves = [[0] * len(definition.kinds) for _ in (WHITE, BLACK)]
        # Cute Chess and XBoard write an empty reserve as [-].
        for letter in (match[2] or "").strip("-"):
            kind = self._kind(letter)
            if kind.number == definition.ending.king:
                raise InvalidFenError(Message("a captured king is never listed"))
            reserves[letter.islower()][kind.number] += 1
        return cells, reserves

    def _kind(self, letter: str) -> Kind:
        kind = self._definition.kind_lettered.get(letter.upper()) if letter.isascii() else None
        if kind is None:
            raise InvalidFenError(Message("this game has no piece {letter}", letter=quoted(letter)))
        return kind

    def _read_rank(self, text: str, y: int) -> list[int]:
        definition = self._definition
        states: list[int] = []
        for gap, letter, facing, other in _RANK_PART.findall(text):
            if gap:
                states += [0] * int(gap)
                continue
            if other:
                cause = Message("rank {rank} has a stray {sign}", rank=y + 1, sign=quoted(other))
                raise InvalidFenError(cause)
            kind = self._kind(letter)
            if facing and not definition.rotation:
                raise InvalidFenError(Message("pieces do not rotate in this game"))
            state = definition.state(int(letter.islower()), kind.number, int(facing or 0))
            if state is None or (definition.rotation and not facing):
                raise InvalidFenError(
                    Message(
                        "{letter} on rank {rank} needs a facing in brackets, one of {facings}",
                        letter=letter,
                        rank=y + 1,
                        facings=", ".join(map(str, kind.facings)),
                    )
                )
            states.append(state.number)
        width = len(definition.geometry.ranks[y])
        if len(states) != width:
            _refuse_digits_in_a_row(text, y, width)
            cause = Message(
                "rank {rank} has {width} cells, not {count}",
                rank=y + 1,
                width=width,
                count=len(states),
            )
            raise InvalidFenError(cause)
        return states

    def _check_pieces(self, cells: list[int]) -> None:
        definition = self._definition
        if definition.ending.king is not None:
            kings = [_kings(definition, cells, color) for color in (WHITE, BLACK)]
            for side, own in zip(definition.sides, kings, strict=True):
                if len(own) > 1:
                    raise InvalidFenError(
                        Message("{side} has more than one king", side=side.name),
                        tuple(definition.geometry.names[cell] for cell in own),
                    )
                if not own and not (any(kings) and _may_lack_a_king(definition)):
                    raise InvalidFenError(Message("{side} has no king", side=side.name))
        for cell, number in enumerate(cells):
            state = definition.states.get(number)
            if state and state.kind.barred(state.color) >> cell & 1:
                raise InvalidFenError(
                    Message(
                        "{piece} on {cell} can never stand there (rank {rank})",
                        piece=state.kind.name.definite,
                        cell=definition.geometry.names[cell],
                        rank=definition.geometry.points[cell][1] + 1,
                    ),
                    (definition.geometry.names[cell],),
                )


def _six_fields(definition: Definition, line: str) -> list[str]:
    """Of a FEN, an SFEN or an EPD line."""
    if len(line) > MAX_FEN_LENGTH:
        raise InvalidFenError(Message("it is longer than {most} signs", most=MAX_FEN_LENGTH))
    text = split_epd(line).fen.lstrip("\ufeff")
    if cause := foreign_letter(text):
        raise InvalidFenError(cause)
    fields = as_fen(definition, re.sub(r"\s+\[", "[", text)).split()
    if not 4 <= len(fields) <= 6:
        raise InvalidFenError(
            Message(
                "it needs six fields, of which the two counters may be left out, but has {count}",
                count=len(fields),
            )
        )
    if len(fields) < 6 and fields[3].isdigit():
        raise InvalidFenError(_missing_field(*fields[1:3]))
    return fields + ["0", "1"][len(fields) - 4 :]


def _missing_field(second: str, third: str) -> Phrase:
    """For a FEN whose counters come too early."""
    if second not in {"w", "b"}:
        return Message("the field for the side to move is missing; write w or b after the pieces")
    if third == "-" or third.isdigit():
        return Message(
            "a field is missing: castling and en passant each need one, which may be -, "
            "before the counters"
        )
    if third[-1].isdigit():
        return Message("the field for castling is missing; write - if there is none")
    return Message("the field for en passant is missing; write - if there is none")


def _refuse_digits_in_a_row(rank: str, y: int, width: int) -> None:
    """Some programs write a 1 for each empty cell, which would read as one large number."""
    for digits in re.findall("[1-9]{2,}", rank):
        if int(digits) > width:
            raise InvalidFenError(
                Message(
                    "rank {rank} has the digits {digits} in a row; "
                    "write empty cells that touch as one number",
                    rank=y + 1,
                    digits=quoted(digits),
                )
            )


def reserve_letters(definition: Definition, counts: list[int]) -> str:
    return "".join(sorted(kind.letter * counts[kind.number] for kind in definition.kinds))


def _counter(text: str) -> int:
    if not re.fullmatch("[0-9]+", text) or int(text) > MAX_COUNTER:
        raise InvalidFenError(
            Message(
                "a move counter must be a number from 0 to {most}, not {text}",
                most=MAX_COUNTER,
                text=quoted(text),
            )
        )
    return int(text)
