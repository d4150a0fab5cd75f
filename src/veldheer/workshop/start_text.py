"""A draft's start to and from FEN. Unlike the library's reader, this takes a faulty position."""

import re
from itertools import groupby

from veldheer.i18n import Message, quoted
from veldheer.rules.fault import DefinitionFault
from veldheer.rules.geometry import Geometry
from veldheer.rules.limits import MAX_FEN_LENGTH, MAX_PIECES
from veldheer.workshop.draft import Draft, DraftPiece, DraftStart, point_of

_FEN = re.compile(
    rf"\s*([A-Za-z0-9+()/]+)(?:\s*\[([A-Za-z]{{0,{MAX_PIECES}}})\])?"
    r"\s+([wb])\s+([!-~]+)\s+([ -~]+)"
)
_RANK_PART = re.compile(r"([0-9]{1,3})|(\+?[A-Za-z])(?:\(([0-7])\))?")


def start_of(fen: str, geometry: Geometry) -> DraftStart:
    match = _FEN.fullmatch(" ".join(fen.split())) if len(fen) <= MAX_FEN_LENGTH else None
    if not match or _RANK_PART.sub("", match[1]).strip("/"):
        raise DefinitionFault(("start",), Message("{text} is not a FEN", text=quoted(fen)))
    texts = match[1].split("/")[::-1]
    if len(texts) != geometry.height:
        cause = Message(
            "the board has {height} ranks, not {count}", height=geometry.height, count=len(texts)
        )
        raise DefinitionFault(("start",), cause)
    pieces: dict[str, DraftPiece] = {}
    for y, (text, rank) in enumerate(zip(texts, geometry.ranks, strict=True)):
        row = [piece for part in _RANK_PART.findall(text) for piece in _read(*part)]
        if len(row) != len(rank):
            cause = Message(
                "rank {rank} has {width} cells, not {count}",
                rank=y + 1,
                width=len(rank),
                count=len(row),
            )
            raise DefinitionFault(("start",), cause)
        pieces |= {geometry.names[c]: piece for c, piece in zip(rank, row, strict=True) if piece}
    return DraftStart(
        pieces=pieces,
        reserve=match[2] or "",
        turn="white" if match[3] == "w" else "black",
        rights=match[4],
        rest=match[5],
    )


def _read(gap: str, letter: str, facing: str) -> list[DraftPiece | None]:
    if gap:
        return [None] * int(gap)
    if letter.isupper():
        return [DraftPiece(letter=letter, side="white", facing=int(facing or 0))]
    return [DraftPiece(letter=letter.upper(), side="black", facing=int(facing or 4))]


def start_text(draft: Draft) -> str:
    start = draft.start
    placement = "/".join(_rank_text(draft, rank) for rank in reversed(_ranks(draft)))
    reserve = f"[{start.reserve}]" if draft.table.get("reserve") else ""
    rights = start.rights or usual_rights(draft)
    return f"{placement}{reserve} {start.turn[0]} {rights} {start.rest}"


def usual_rights(draft: Draft) -> str:
    if "give_back" in draft.table.get("reserve", {}):
        return "Gg"
    ranks, rights = _ranks(draft), ""
    if "castling" not in draft.table or not ranks:
        return "-"
    king, partner = draft.table["ending"].get("king"), draft.table["castling"]["partner"]
    for side, rank, (short, long) in (("white", ranks[0], "KQ"), ("black", ranks[-1], "kq")):
        pieces = (draft.start.pieces.get(name) for name in rank)
        letters = [piece.letter for piece in pieces if piece and piece.side == side]
        if king in letters:
            place = letters.index(king)
            rights += short * (partner in letters[place:]) + long * (partner in letters[:place])
    return rights or "-"


def _ranks(draft: Draft) -> list[list[str]]:
    names = sorted(draft.board.cells, key=lambda name: point_of(name)[::-1])
    return [list(rank) for _, rank in groupby(names, key=lambda name: name[1:])]


def _rank_text(draft: Draft, rank: list[str]) -> str:
    text = "".join(_symbol(draft, draft.start.pieces.get(name)) for name in rank)
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), text)


def _symbol(draft: Draft, piece: DraftPiece | None) -> str:
    if piece is None:
        return "."
    letter = piece.letter if piece.side == "white" else piece.letter.lower()
    if "rotation" not in draft.table:
        return letter
    can_block = piece.letter in draft.table["rotation"].get("blockable", [])
    return f"{letter}({piece.facing if can_block else piece.facing // 2 * 2})"
